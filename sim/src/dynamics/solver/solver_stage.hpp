#pragma once

#include "dynamics/bodies/body_grid.hpp"
#include "dynamics/contacts/ghost_contacts.hpp"
#include "dynamics/joints/joint_stage.hpp"
#include "dynamics/solver/contact_solver.hpp"
#include "dynamics/solver/limbs.hpp"

namespace foretick::detail {

/// Runs the solver on the surveyed manifolds, and turns its results into first legs.
class SolverStage {
 public:
  /// Gives each pushed body its leg in `bodies` and its end state in `next`. The constraints that
  /// are left in the blocks' entries get their results in place.
  void solve(Bodies& bodies, std::span<PairBlock> blocks, std::span<Kinetics> next);

  [[nodiscard]] const JointStage& joints() const { return joints_; }
  [[nodiscard]] std::span<const Setback> setbacks() const { return limbs_.setbacks(); }

  /// If not, it changed no leg.
  [[nodiscard]] bool ran() const { return ran_; }

  /// How often it went over a contact.
  [[nodiscard]] std::size_t visits() const { return visits_; }

  [[nodiscard]] std::span<const std::vector<Escape>> escapes() const { return escapes_.outputs(); }

  /// True only if the two are of one cohort, and no hit rule may apply. It reads less than
  /// `is_swept`.
  [[nodiscard]] bool has_left_to_itself(Pair pair) const {
    const Cohort cohort = place_of(pair.a).plain_cohort;
    return cohort != no_cohort && cohort == place_of(pair.b).plain_cohort;
  }

  /// Of an awake body that has a solid contact.
  [[nodiscard]] Company company_of(Body body) const {
    return ran_ && places_[body].is_in_crowd ? Company::crowd : Company::few;
  }

 private:
  /// What is known of an awake body.
  struct Place {
    Cohort plain_cohort : 31 = no_cohort;
    bool is_in_crowd : 1 = false;
  };

  [[nodiscard]] Place place_of(Body body) const {
    return places_[std::min<std::size_t>(body, places_.size() - 1)];
  }

  void smooth_floors(const Bodies& bodies, std::span<PairBlock> blocks);
  void number_members(const Bodies& bodies, std::span<PairBlock> blocks);
  void fill_solver_input(const Bodies& bodies, std::span<PairBlock> blocks);
  void make_legs(Bodies& bodies, Block block, std::span<Kinetics> next,
                 std::vector<Escape>& escapes);

  ContactSolver solver_;
  JointStage joints_;
  Limbs limbs_;
  std::vector<FloorContact> floors_;
  std::vector<std::pair<Body, double>> depths_;  // How far bodies are sunk in their floors.

  // By awake body, with one more element for all that is dormant.
  std::vector<std::uint32_t> slots_;  // 0 if it is not in the solver.
  std::vector<Place> places_;

  std::vector<Body> members_;  // By slot. Slot 0 stands for all that is dormant.
  std::vector<double> sunk_;   // By slot.
  Buffer<SolverBody> solver_bodies_;
  Buffer<ConstraintRef> contacts_;
  std::vector<std::size_t> first_contacts_;  // By block.
  Buffer<SolverMotion> motions_;

  bool ran_ = false;
  std::size_t visits_ = 0;
  PerBlock<std::vector<Escape>> escapes_;
};

}  // namespace foretick::detail
