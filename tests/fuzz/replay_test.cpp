#include <gtest/gtest.h>

#include "fuzz/targets.hpp"

namespace foretick::fuzz {

// So that a test's name holds no address.
void PrintTo(const Target& target, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << target.name;
}

namespace {

class Fuzz : public testing::TestWithParam<Target> {};

TEST_P(Fuzz, SeedsAreAccepted) {
  const Inputs seeds = GetParam().seeds();
  ASSERT_FALSE(seeds.empty());
  for (const auto& [name, seed] : seeds) {
    SCOPED_TRACE(name);
    bool accepted = false;
    EXPECT_NO_THROW(accepted = GetParam().run(seed));
    EXPECT_TRUE(accepted);
  }
}

TEST_P(Fuzz, PastFindingsAndHalvedSeedsBreakNoLaw) {
  Inputs inputs = files_in("tests/fuzz/findings/" + std::string(GetParam().name));
  for (const auto& [name, seed] : GetParam().seeds()) {
    inputs["half of " + name] = seed.substr(0, seed.size() / 2);
  }
  for (const auto& [name, input] : inputs) {
    SCOPED_TRACE(name);
    EXPECT_NO_THROW(GetParam().run(input));
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, Fuzz, testing::ValuesIn(targets().begin(), targets().end()),
                         [](const auto& instance) { return std::string(instance.param.name); });

}  // namespace
}  // namespace foretick::fuzz
