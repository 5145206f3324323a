#include "pass/thread_runner.hpp"

#include <numeric>
#include <thread>

#include <gtest/gtest.h>

#include "fit/copy_pass.hpp"
#include "support/study.hpp"

namespace logitude {
namespace {

std::vector<double> values_read(const Runner& runner) {
  std::vector<double> values;
  runner.map(CopyPass{{}, {Expression::name("x")}}, [&](const CopiedRows& rows) {
    values.insert(values.end(), rows.columns[0].begin(), rows.columns[0].end());
  });
  return values;
}

TEST(ThreadRunner, ReadsEveryRowOnceAndInOrder) {
  for (const std::size_t rows : {0, 1, 512, 4097, 50'001}) {
    std::vector<double> numbers(rows);
    std::iota(numbers.begin(), numbers.end(), 0);
    EXPECT_EQ(values_read(ThreadRunner({Column::numbers("x", numbers)}, {.threads = 4})), numbers);
  }
}

// Large enough for many stretches, and for Newton to start from a subsample.
TEST(ThreadRunner, ThreadsDoNotChangeABit) {
  const Data data(testing::study(70'000));
  const auto answer = [&](unsigned threads) {
    const FitOptions options{.where = "size > 2",
                             .weights = "w",
                             .cluster = "family",
                             .covariates = Covariates::sampled,
                             .resources = {.threads = threads}};
    return fit(data, "y ~ x * d + g", options).effects({.by = {"h"}})["effects"];
  };
  const Table one = answer(1);
  for (const unsigned threads : {2, 5}) {
    const Table several = answer(threads);
    EXPECT_EQ(several["estimate"], one["estimate"]);
    EXPECT_EQ(several["std_error"], one["std_error"]);
  }
}

TEST(ThreadRunner, OneModelAnswersSeveralThreadsAtOnce) {
  const Model model = fit(Data(testing::study(10'000)), "y ~ x + g", {.resources = {.threads = 2}});
  std::vector<Table> found(3);
  {
    std::vector<std::jthread> askers;
    for (Table& table : found) {
      askers.emplace_back(
          [&] { table = model.predict({.by = {"h"}, .rows = true})["predictions"]; });
    }
  }
  for (const Table& table : found) EXPECT_EQ(table["estimate"], found[0]["estimate"]);
  EXPECT_EQ(found[0].size(), 10'000);
}

}  // namespace
}  // namespace logitude
