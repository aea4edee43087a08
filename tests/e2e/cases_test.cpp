// Each line of cases/*.jsonl is a test. It holds a `name`, `why` its answer is right, a `scene`,
// the arguments to `run` it with, and what to `expect`: see `check_expectation`, or the words
// of an `error`. A null stands for any number, and {"min": a, "max": b} for any between.

#include <gmock/gmock.h>

#include <cmath>
#include <iterator>

#include "e2e/program.hpp"
#include "scratch_folder.hpp"

namespace foretick::test {
namespace {

struct Case {
  std::string name;
  std::string line;
};

std::vector<Case> read_cases(const std::string& file) {
  std::vector<Case> cases;
  std::ifstream input(FORETICK_SOURCE_DIR "/tests/e2e/cases/" + file);
  for (std::string line; std::getline(input, line);) {
    std::string name = Json::parse(line).at("name");
    std::replace(name.begin(), name.end(), '-', '_');
    cases.push_back({name, line});
  }
  return cases;
}

bool is_near(const Json& got, const Json& want, double tolerance) {
  if (want.is_array()) {
    return got.is_array() &&
           std::equal(got.begin(), got.end(), want.begin(), want.end(),
                      [&](const Json& a, const Json& b) { return is_near(a, b, tolerance); });
  }
  if (want.is_object()) {
    return got.is_number() && got >= want.value("min", got) && got <= want.value("max", got);
  }
  if (want.is_boolean()) {
    return got == want;
  }
  return got.is_number() &&
         (want.is_null() || std::abs(got.get<double>() - want.get<double>()) <= tolerance);
}

// `list` is "entities" or "joints".
Json item_of(const Json& output, const std::string& list, std::uint64_t id) {
  for (const Json& listed : output.at(list)) {
    if (listed.at("id") == id) {
      return listed;
    }
  }
  throw std::runtime_error(std::to_string(id) + " is not among the " + list);
}

// Sorted, as [a, b, time_ms].
Json contacts(const Json& output, const std::string& type) {
  Json found = Json::array();
  for (const Json& event : output.at("events")) {
    if (event.at("type") == type) {
      found.push_back({event.at("a"), event.at("b"), event.at("time_ms")});
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

void check_items(const Json& output, const Json& expect, const std::string& list) {
  for (const auto& wanted : expect.at(list).items()) {
    const Json got = item_of(output, list, std::stoull(wanted.key()));
    for (const auto& field : wanted.value().items()) {
      EXPECT_TRUE(
          is_near(got.value(field.key(), Json()), field.value(), expect.value("tolerance", 1e-6)))
          << got << " should have " << field.key() << " " << field.value();
    }
  }
}

/// Each of `wanted` is [a, b, least, most].
void check_distances(const Json& output, const Json& wanted) {
  for (const Json& pair : wanted) {
    const std::vector<double> a = item_of(output, "entities", pair[0]).at("position");
    const std::vector<double> b = item_of(output, "entities", pair[1]).at("position");
    EXPECT_THAT(
        std::hypot(a[0] - b[0], a[1] - b[1]),
        testing::AllOf(testing::Ge(pair[2].get<double>()), testing::Le(pair[3].get<double>())))
        << pair;
  }
}

void check_contacts(const Json& output, const Json& expect, const std::string& type) {
  const Json got = contacts(output, type);
  EXPECT_TRUE(is_near(got, expect.at(type), expect.value("time_tolerance", 1e-3)))
      << type << " events are " << got << ", not " << expect.at(type);
}

void check_expectation(const std::string& key, const Json& output, const Json& expect) {
  const Json& want = expect.at(key);
  if (key == "entities" || key == "joints") {
    check_items(output, expect, key);
  } else if (key == "begin" || key == "end") {
    check_contacts(output, expect, key);
  } else if (key == "apart") {
    check_distances(output, want);
  } else if (key == "begin_count") {
    EXPECT_EQ(contacts(output, "begin").size(), want.get<std::size_t>());
  } else if (key == "pairs") {
    EXPECT_EQ(output.at("pairs").dump(), want.dump());
  } else if (key == "pair_count") {
    EXPECT_EQ(output.at("pairs").size(), want.get<std::size_t>());
  } else if (key == "max_candidates") {
    EXPECT_LE(output.at("stats").at("candidates").get<int>(), want.get<int>());
  } else {
    EXPECT_THAT(key, testing::AnyOf("tolerance", "time_tolerance"));
  }
}

void check_order(const Json& output) {
  const Json events = output.value("events", Json::array());
  EXPECT_TRUE(std::is_sorted(events.begin(), events.end(), [](const Json& a, const Json& b) {
    return a.at("time_ms") < b.at("time_ms");
  }));

  if (output.contains("pairs")) {
    const Json& pairs = output.at("pairs");
    EXPECT_TRUE(std::adjacent_find(pairs.begin(), pairs.end(), std::greater_equal()) ==
                pairs.end());
    EXPECT_TRUE(
        std::all_of(pairs.begin(), pairs.end(), [](const Json& ids) { return ids[0] < ids[1]; }));
    EXPECT_GE(output.at("stats").at("candidates").get<std::size_t>(), pairs.size());
  }
}

class KnownAnswer : public testing::TestWithParam<Case> {};

TEST_P(KnownAnswer, Holds) {
  const Json known = Json::parse(GetParam().line);
  const Json& expect = known.at("expect");
  SCOPED_TRACE(known.at("why").get<std::string>());

  const ScratchFolder folder;
  std::istringstream words(known.at("run").get<std::string>());
  std::vector<std::string> arguments(std::istream_iterator<std::string>(words), {});
  arguments.insert(arguments.begin() + 1, folder.write("scene.json", known.at("scene").dump()));

  if (expect.contains("error")) {
    const Outcome outcome = run_program(arguments);
    EXPECT_EQ(outcome.status, 2);
    for (const Json& word : expect.at("error")) {
      EXPECT_THAT(outcome.errors, testing::HasSubstr(word.get<std::string>()));
    }
    return;
  }

  const Json output = run_for_json(arguments);
  check_order(output);
  for (const auto& expectation : expect.items()) {
    check_expectation(expectation.key(), output, expect);
  }
}

std::string name_of(const testing::TestParamInfo<Case>& instance) { return instance.param.name; }

INSTANTIATE_TEST_SUITE_P(Core, KnownAnswer, testing::ValuesIn(read_cases("core.jsonl")), name_of);
INSTANTIATE_TEST_SUITE_P(Solid, KnownAnswer, testing::ValuesIn(read_cases("solid.jsonl")), name_of);
INSTANTIATE_TEST_SUITE_P(Contact, KnownAnswer, testing::ValuesIn(read_cases("contact.jsonl")),
                         name_of);
INSTANTIATE_TEST_SUITE_P(Masks, KnownAnswer, testing::ValuesIn(read_cases("masks.jsonl")), name_of);
INSTANTIATE_TEST_SUITE_P(Game, KnownAnswer, testing::ValuesIn(read_cases("game.jsonl")), name_of);
INSTANTIATE_TEST_SUITE_P(Joints, KnownAnswer, testing::ValuesIn(read_cases("joints.jsonl")),
                         name_of);

}  // namespace
}  // namespace foretick::test
