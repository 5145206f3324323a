#include "analysis/histogram.hpp"

#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "support/draws.hpp"

namespace logitude {
namespace {

TEST(Histogram, EachBinCountsTheValuesInItWhateverTheirOrderAndScale) {
  testing::Draws draws(1);
  for (const double scale : {1e-200, 1e-7, 1.0, 3e9}) {
    std::vector<double> values = draws.normal(5000);
    for (double& value : values) value = scale * (1 + value);
    // In order of size, each piece stretches the range again.
    std::ranges::sort(values, {}, [](double value) { return std::abs(value); });
    Histogram histogram;
    for (std::size_t first = 0; first < values.size(); first += 100) {
      histogram.add(std::span(values).subspan(first, 100));
    }
    double total = 0;
    for (const Histogram::Bin& bin : histogram.bins()) {
      const auto is_in = [&](double value) { return value >= bin.low && value < bin.high; };
      EXPECT_EQ(bin.count, std::ranges::count_if(values, is_in));
      total += bin.count;
    }
    EXPECT_EQ(total, 5000);
    EXPECT_GT(histogram.bins().size(), 25U);
  }
}

TEST(Histogram, ValuesThatDifferOnlyByRoundingShareABin) {
  Histogram histogram;
  histogram.add(std::vector{0.3, 0.1 + 0.2, missing, infinity});
  ASSERT_EQ(histogram.bins().size(), 1U);
  EXPECT_EQ(histogram.bins()[0].count, 2);
}

TEST(Histogram, WithNoFiniteValuesItHasNoBins) {
  Histogram histogram;
  histogram.add(std::vector{missing});
  EXPECT_TRUE(histogram.bins().empty());
}

}  // namespace
}  // namespace logitude
