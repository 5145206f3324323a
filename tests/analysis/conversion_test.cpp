#include "analysis/conversion.hpp"

#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "base/missing.hpp"
#include "support/draws.hpp"

namespace logitude {
namespace {

Chance chance(std::string_view scale, double value) {
  return std::ranges::find(chance_scales(), scale, &ChanceScale::name)->convert(value);
}

Shift shift(std::string_view measure, double value, double baseline) {
  return std::ranges::find(shift_measures(), measure, &ShiftMeasure::name)
      ->convert(value, baseline);
}

TEST(Conversion, FourToOneIsEightyPerCent) {
  for (const Chance& each :
       {chance("probability", 0.8), chance("odds", 4), chance("log_odds", std::log(4))}) {
    EXPECT_DOUBLE_EQ(each.probability, 0.8);
    EXPECT_DOUBLE_EQ(each.odds, 4);
    EXPECT_DOUBLE_EQ(each.log_odds, std::log(4));
  }
}

TEST(Conversion, ChancesKeepTheirDigitsInTheTailsAndTheMiddle) {
  EXPECT_DOUBLE_EQ(chance("log_odds", -700).probability, std::exp(-700));
  EXPECT_DOUBLE_EQ(chance("log_odds", 50).odds, std::exp(50));
  EXPECT_EQ(chance("log_odds", 800).probability, 1);
  EXPECT_DOUBLE_EQ(chance("probability", 0.5 + 0x1p-40).log_odds, 0x1p-38);
  EXPECT_EQ(chance("probability", 0).log_odds, -infinity);
  EXPECT_EQ(chance("probability", 1).log_odds, infinity);
}

TEST(Conversion, EveryMeasureLeadsToTheSameShift) {
  testing::Draws draws(5);
  for (int i = 0; i < 200; ++i) {
    const double from = draws.uniform(), to = draws.uniform();
    const double odds_ratio = to / (1 - to) / (from / (1 - from));
    const Shift expected{to,
                         to - from,
                         to / from,
                         odds_ratio,
                         std::log(odds_ratio),
                         std::log(odds_ratio) * from * (1 - from)};
    for (const ShiftMeasure& given : shift_measures()) {
      const Shift found = given.convert(expected.*given.value, from);
      ASSERT_NEAR(found.probability / to, 1, 1e-10) << given.name;
      for (const ShiftMeasure& each : shift_measures()) {
        ASSERT_NEAR(found.*each.value / expected.*each.value, 1, 1e-10) << given.name;
      }
    }
  }
}

TEST(Conversion, ATinyEffectKeepsItsDigits) {
  EXPECT_DOUBLE_EQ(shift("log_odds_ratio", 1e-20, 0.5).difference, 2.5e-21);
  EXPECT_DOUBLE_EQ(shift("difference", 1e-20, 0.5).log_odds_ratio, 4e-20);
  EXPECT_DOUBLE_EQ(shift("odds_ratio", 2, 1e-300).difference, 1e-300);
  EXPECT_NEAR(shift("odds_ratio", 2, 1 - 0x1p-50).difference / 0x1p-51, 1, 1e-14);
}

TEST(Conversion, AHugeEffectDoesNotOverflow) {
  EXPECT_EQ(shift("log_odds_ratio", 1000, 0.25).risk_ratio, 4);
  EXPECT_EQ(shift("log_odds_ratio", -1000, 0.25).difference, -0.25);
  EXPECT_EQ(shift("odds_ratio", 0, 0.25).probability, 0);
}

TEST(Conversion, ReachingCertaintyIsAnInfiniteOddsRatioDespiteRounding) {
  EXPECT_EQ(shift("difference", 0.3, 0.7).odds_ratio, infinity);
  EXPECT_EQ(shift("difference", 0.1, 0.9).odds_ratio, infinity);
  EXPECT_EQ(shift("risk_ratio", 10, 0.1).odds_ratio, infinity);
  EXPECT_EQ(shift("difference", -0.1, 0.1).odds_ratio, 0);
}

}  // namespace
}  // namespace logitude
