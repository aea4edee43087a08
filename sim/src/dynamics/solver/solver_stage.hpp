#pragma once

#include "dynamics/contacts/ghost_contacts.hpp"

namespace foretick::detail {

/// Runs the solver on the surveyed manifolds, and turns its results into first legs.
class SolverStage {
 public:
  /// Gives each pushed body its leg in `bodies` and its end state in `next`. The manifolds
  /// that are `for_solver` get their results in place.
  void solve(Bodies& bodies, std::span<PairBlock> blocks, std::span<Kinetics> next);

  /// If not, it changed no leg.
  [[nodiscard]] bool ran() const { return ran_; }

  /// The pushed bodies of a block whose new legs reach outside the footprints in the grid.
  [[nodiscard]] std::span<const Body> escaped(Block block) const {
    return ran_ ? escaped_.outputs()[block.index] : std::span<const Body>();
  }

 private:
  void find_footings(const Bodies& bodies, std::span<PairBlock> blocks);
  void mark_members(const Bodies& bodies, std::span<PairBlock> blocks);
  void number_members();
  void fill_solver_input(const Bodies& bodies, std::span<PairBlock> blocks);
  void make_legs(Bodies& bodies, Block block, std::span<Kinetics> next,
                 std::vector<Body>& escaped) const;

  ContactSolver solver_;
  std::vector<Footing> footings_;
  std::vector<std::pair<Body, double>> depths_;  // How far bodies are sunk in their floors.

  std::vector<std::uint32_t> slots_;  // By awake body; 0 if it is not in the solver.
  std::vector<Body> members_;         // By slot. Slot 0 stands for all that is dormant.
  std::vector<double> sunk_;          // By slot.
  Buffer<SolverBody> solver_bodies_;
  Buffer<ContactRef> contacts_;
  std::vector<std::size_t> first_contacts_;  // By block.
  Buffer<SolverMotion> motions_;

  bool ran_ = false;
  PerBlock<std::vector<Body>> escaped_;
};

}  // namespace foretick::detail
