// Each test breaks a sound state in one way.

#include "state/invariants.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "workloads/trace.hpp"

namespace foretick::detail {
namespace {

/// Crates 2 and 3 sleep on floor 1, and discs 4 and 5 fly.
class Invariants : public testing::Test {
 protected:
  Invariants() {
    world_.spawn({.shape = Box{20, 1}, .position = {0, -0.5}, .motion = Motion::fixed});
    world_.spawn({.shape = Box{1, 1}, .position = {0, 0.5}});
    world_.spawn({.shape = Box{1, 1}, .position = {5, 0.5}});
    world_.spawn({.shape = Circle{1}, .position = {0, 100}});
    world_.spawn({.shape = Circle{1}, .position = {5, 100}, .lifetime_ms = 9000});
    workloads::run(world_, 60);
    state = workloads::state_in(world_);
  }

  Table& edit(SharedTable State::*home) {
    const auto table = std::make_shared<Table>(*(state.*home));
    state.*home = table;
    return *table;
  }

  Roster& edit_roster(SharedTable State::*home) {
    const auto roster = std::make_shared<Roster>(*(state.*home)->roster);
    edit(home).roster = roster;
    return *roster;
  }

  void expect_broken(const std::string& description) const {
    EXPECT_EQ(broken_invariant(state, *WorldAccess::data(world_).context.rules), description);
  }

  State state;

 private:
  World world_{{.gravity = {0, -10}}};
};

TEST_F(Invariants, TablesAreInIdOrder) {
  std::ranges::reverse(edit_roster(&State::asleep));
  expect_broken("entity 2 is out of order in its table, or has an id out of range");
}

TEST_F(Invariants, AnEntityIsInItsOwnTable) {
  edit(&State::asleep).kinetics[1].dormant = false;
  expect_broken("entity 3 is in the wrong table");
}

TEST_F(Invariants, AnIdIsInOneTable) {
  edit_roster(&State::asleep)[1].id = 4;
  expect_broken("entity 4 is in two tables");
}

TEST_F(Invariants, NumbersAreFinite) {
  edit(&State::awake).kinetics[0].angle = NAN;
  expect_broken("entity 4 has a pose or a velocity that is not finite");
}

TEST_F(Invariants, ASleeperLiesStill) {
  edit(&State::asleep).kinetics[0].spin = 1;
  expect_broken("entity 2 moves, though it is asleep or static");
}

TEST_F(Invariants, ATableKnowsThatItHasLogic) {
  edit(&State::awake).has_logic = false;
  expect_broken("entity 5 has a logic state, in a table that claims to have none");
}

TEST_F(Invariants, ContactsAreSorted) {
  state.dormant_contacts = share({{1, 3}, {1, 2}});
  expect_broken("the contact of 1 and 2 is out of order in its list");
}

TEST_F(Invariants, AContactsEndsExist) {
  state.live_contacts = share({{4, 9}});
  expect_broken("the contact of 4 and 9 has an end that does not exist");
}

TEST_F(Invariants, AContactIsInItsOwnList) {
  state.dormant_contacts = share({{4, 5}});
  expect_broken("the contact of 4 and 5 is dormant, though an end is awake");
  state.live_contacts = share({{1, 2}});
  expect_broken("the contact of 1 and 2 is live, though neither end is awake");
}

TEST_F(Invariants, NothingAwakeLeansOnASleeper) {
  state.live_contacts = share({{2, 4}});
  expect_broken(
      "the contact of 2 and 4 is solid, and between something awake and a dynamic sleeper");
}

}  // namespace
}  // namespace foretick::detail
