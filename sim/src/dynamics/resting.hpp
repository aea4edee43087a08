#pragma once

#include "dynamics/seams.hpp"

namespace foretick::detail {

/// Runs the solver on the surveyed manifolds, and turns its results into first legs.
class RestingContacts {
 public:
  /// Gives each pushed body its leg in `bodies` and its end state in `next`.
  void solve(Bodies& bodies, std::span<PairBlock> blocks, std::span<Kinetics> next);

  /// What the solver made of a manifold that was `for_solver`.
  [[nodiscard]] const SolverContact& result_of(const HeldManifold& manifold) const {
    return contacts_[manifold.solver_index];
  }

  /// If not, it changed no leg.
  [[nodiscard]] bool ran() const { return ran_; }

  /// The pushed bodies of a block whose new legs reach outside the footprints in the grid.
  [[nodiscard]] std::span<const Body> escaped(Block block) const {
    return ran_ ? escaped_.outputs()[block.index] : std::span<const Body>();
  }

 private:
  void find_footings(const Bodies& bodies, std::span<PairBlock> blocks);
  void number_manifolds(const Bodies& bodies, std::span<PairBlock> blocks);
  [[nodiscard]] std::uint32_t slot_of(const Bodies& bodies, Body body);
  void fill_solver_input(const Bodies& bodies, std::span<const PairBlock> blocks);
  void make_legs(Bodies& bodies, Block block, std::span<Kinetics> next,
                 std::vector<Body>& escaped) const;

  ContactSolver solver_;
  std::vector<Footing> footings_;
  std::vector<std::pair<Body, double>> depths_;  // How far bodies are sunk in their floors.

  std::vector<std::uint32_t> slots_;  // By awake body; 0 if it is not in the solver.
  std::vector<Body> members_;         // By slot. Slot 0 stands for all that is dormant.
  std::vector<double> sunk_;          // By slot.
  Buffer<SolverBody> solver_bodies_;
  Buffer<SolverContact> contacts_;
  Buffer<SolverMotion> motions_;

  bool ran_ = false;
  PerBlock<std::vector<Body>> escaped_;
};

}  // namespace foretick::detail
