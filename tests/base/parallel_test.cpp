#include "base/parallel.hpp"

#include <numeric>
#include <stdexcept>
#include <vector>

#include <gtest/gtest.h>

namespace logitude {
namespace {

TEST(Parallel, TasksFinishInOrderWithTheirOwnResults) {
  const Resources resources{.threads = 4};
  std::vector<std::size_t> places(tasks_in_flight(resources));
  std::vector<std::size_t> finished;
  in_parallel(
      500, resources, "", [&](std::size_t task, unsigned) { places[task % places.size()] = task; },
      [&](std::size_t task) { finished.push_back(places[task % places.size()]); });
  std::vector<std::size_t> expected(500);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(finished, expected);
}

TEST(Parallel, TheEarliestFailureIsTheOneReported) {
  const auto fail_from_seven = [](std::size_t task, unsigned) {
    if (task >= 7) throw std::runtime_error(std::to_string(task));
  };
  try {
    in_parallel(100, {.threads = 4}, "", fail_from_seven);
    FAIL();
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "7");
  }
}

TEST(Parallel, ThrowingFromProgressStopsTheWork) {
  std::size_t done = 0;
  const Resources resources{.threads = 1, .on_progress = [](const Progress& progress) {
                              if (progress.fraction >= 0.5) throw std::runtime_error("stop");
                            }};
  EXPECT_THROW(in_parallel(10, resources, "", [&](std::size_t, unsigned) { ++done; }),
               std::runtime_error);
  EXPECT_EQ(done, 5);
}

}  // namespace
}  // namespace logitude
