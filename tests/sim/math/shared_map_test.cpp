#include "math/shared_map.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <vector>

namespace foretick::detail {
namespace {

TEST(SharedMap, EveryCopyAgreesWithAPlainMapWhateverTheOthersDo) {
  struct Twins {
    SharedMap<int, int> shared;
    std::map<int, int> plain;
  };
  std::vector<Twins> copies(4);
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    Twins& twins = copies[random() % copies.size()];
    const int key = static_cast<int>(random() % 200);
    if (round % 50 == 0) {
      twins = copies[random() % copies.size()];
    } else if (random() % 3 == 0) {
      twins.shared.erase(key);
      twins.plain.erase(key);
    } else if (twins.plain.emplace(key, round).second) {
      twins.shared.insert(key, round);
    }

    ASSERT_EQ(twins.shared.size(), twins.plain.size());
    ASSERT_EQ(twins.shared.find(key) != nullptr, twins.plain.contains(key));
    std::map<int, int> rest;
    for (auto item = twins.shared.lower_bound(key); item != twins.shared.end(); ++item) {
      ASSERT_TRUE(rest.empty() || rest.rbegin()->first < item->first);
      rest.insert(*item);
    }
    ASSERT_EQ(rest, std::map(twins.plain.lower_bound(key), twins.plain.end()));
  }
}

TEST(SharedMap, AChangeCopiesFewValuesEvenIfKeysCameInOrder) {
  const auto value = std::make_shared<int>();
  SharedMap<int, std::shared_ptr<int>> map;
  for (int key = 0; key < 10'000; ++key) {
    map.insert(key, value);
  }
  const auto before = map;
  map.insert(10'000, value);
  map.erase(0);
  map.erase(5000);
  EXPECT_LT(value.use_count(), 10'200);
}

}  // namespace
}  // namespace foretick::detail
