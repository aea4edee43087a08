#include <gtest/gtest.h>

#include <regex>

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

TEST(FuzzC, ReachesEveryFunctionOfTheHeader) {
  // These need a real file or image, which other targets and tests give them, or always fail.
  std::set<std::string_view> reached{"ft_decode_png", "ft_fail", "ft_load_scene",
                                     "ft_rules_load_plugin", "ft_save_snapshot"};
  reached.merge(c_functions_that_seeds_reach());

  const std::string header = files_in("bindings/c/include/foretick", ".h").at("foretick.h");
  const std::regex function(R"(FT_API ft_status (\w+))");
  std::size_t count = 0;
  for (std::sregex_iterator match(header.begin(), header.end(), function), end; match != end;
       ++match, ++count) {
    EXPECT_TRUE(reached.contains(match->str(1))) << match->str(1);
  }
  EXPECT_EQ(count, reached.size());
}

INSTANTIATE_TEST_SUITE_P(Targets, Fuzz, testing::ValuesIn(targets().begin(), targets().end()),
                         [](const auto& instance) { return std::string(instance.param.name); });

}  // namespace
}  // namespace foretick::fuzz
