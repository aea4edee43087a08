#include "math/thread_scratch.hpp"

#include <gtest/gtest.h>

#include <array>
#include <thread>
#include <vector>

namespace foretick::detail {
namespace {

using Marks = std::array<std::size_t, 4>;

std::vector<Marks> marks_at_death;

struct Marked {
  ~Marked() { marks_at_death.push_back(marks); }

  Marks marks{};
};

void count_a_call() {
  FORETICK_THREAD_SCRATCH(Marked, scratch);
  for (std::size_t& mark : scratch.marks) {
    ++mark;
  }
}

TEST(ThreadScratch, LastsFromCallToCallAndIsIntactWhenItsThreadDestroysIt) {
  marks_at_death.clear();
  for (const int calls : {2, 3}) {
    std::thread([calls] {
      for (int call = 0; call < calls; ++call) {
        count_a_call();
      }
    }).join();
  }

  EXPECT_EQ(marks_at_death, (std::vector<Marks>{{2, 2, 2, 2}, {3, 3, 3, 3}}));
}

}  // namespace
}  // namespace foretick::detail
