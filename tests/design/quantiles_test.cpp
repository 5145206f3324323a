#include "design/quantiles.hpp"

#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include "pass/thread_runner.hpp"
#include "support/draws.hpp"

namespace logitude {
namespace {

TEST(Quantiles, AreThoseOfTheSortedValuesHoweverTheyAreSpread) {
  testing::Draws draws(3);
  const std::vector<double> probabilities{0, 0.001, 0.25, 0.5, 0.501, 0.9, 1};
  for (const auto spread :
       {+[](double z) { return z; }, +[](double z) { return std::round(z); },
        +[](double z) { return 1 + (z * 1e-15); }, +[](double z) { return std::sinh(100 * z); }}) {
    std::vector<double> values = draws.normal(20'000);
    std::ranges::transform(values, values.begin(), spread);
    const ThreadRunner runner({Column::numbers("x", values)}, {});
    const Vector found = quantiles(Expression::name("x"), probabilities, {}, runner);
    std::ranges::sort(values);
    for (std::size_t i = 0; i < found.size(); ++i) {
      const double rank = probabilities[i] * 19'999;
      EXPECT_DOUBLE_EQ(found[i], std::lerp(values[static_cast<std::size_t>(rank)],
                                           values[static_cast<std::size_t>(std::ceil(rank))],
                                           rank - std::floor(rank)));
    }
  }
}

TEST(Quantiles, FrequenciesRepeatRowsAndWeightsAverageAtATie) {
  const ThreadRunner runner(
      {Column::numbers("x", {30, 10, std::nan(""), 20}), Column::numbers("w", {2, 1, 5, 1})}, {});
  const Expression x = Expression::name("x"), w = Expression::name("w");
  const std::vector<double> probabilities{0.2, 0.5};
  EXPECT_THAT(quantiles(x, probabilities, {.frequency = w}, runner),
              ::testing::Pointwise(::testing::DoubleEq(), {16.0, 25.0}));
  EXPECT_THAT(quantiles(x, probabilities, {.weight = w}, runner), ::testing::ElementsAre(10, 25));
}

TEST(Quantiles, TheFirstAndLastUnderWeightsAreTheExtremes) {
  const ThreadRunner runner({Column::numbers("x", {30, 10, 20}), Column::numbers("w", {2, 1, 5})},
                            {});
  EXPECT_THAT(
      quantiles(Expression::name("x"), Vector{0, 1}, {.weight = Expression::name("w")}, runner),
      ::testing::ElementsAre(10, 30));
}

}  // namespace
}  // namespace logitude
