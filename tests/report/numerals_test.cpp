#include "report/numerals.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "base/message.hpp"
#include "support/results.hpp"

namespace logitude {
namespace {

using enum Estimand::Quantity;

RoundedEstimate round_one(Estimand::Quantity quantity, double estimate, double std_error,
                          Digits digits = {}) {
  Table table;
  testing::add_estimate(table, "x", {quantity}, estimate, std_error);
  return rounded(table, 0, unit_of({quantity}), digits);
}

std::string shown(Estimand::Quantity quantity, double estimate, double std_error,
                  Digits digits = {}) {
  const RoundedEstimate cells = round_one(quantity, estimate, std_error, digits);
  return say("{} ({}) {}", cells.estimate.text, cells.std_error.text, cells.interval.text);
}

std::string texts_of(const std::vector<Cell>& cells) {
  std::vector<std::string> texts;
  for (const Cell& cell : cells) texts.push_back(cell.text);
  return joined(texts, " ");
}

TEST(Rounding, PrecisionFollowsTheStandardError) {
  EXPECT_EQ(shown(coefficient, 0.03881, 0.00137), "0.0388 (0.0014) 0.0361 to 0.0415");
  EXPECT_EQ(shown(coefficient, 12345.6, 789.1), "12,346 (789) 10,799 to 13,892");
  EXPECT_EQ(shown(coefficient, 0.5, 0.0996), "0.50 (0.10) 0.30 to 0.70");
  EXPECT_EQ(shown(difference, 0.19, 0.0218), "+19.0 (2.2) 14.7 to 23.3");
  EXPECT_EQ(shown(probability, 0.00123, 0.0002), "0.12 (0.020) 0.084 to 0.16");
  EXPECT_EQ(shown(conditional_odds_ratio, 2.59, 0.37), "2.59 (0.37) 1.96 to 3.43");
}

TEST(Rounding, DigitsOverrideTheStandardError) {
  EXPECT_EQ(shown(difference, 0.19, 0.0218, 3), "+19.000 (2.180) 14.727 to 23.273");
  EXPECT_EQ(shown(coefficient, -0.0004, 0.0001, 2), "0.00 (0.00) 0.00 to 0.00");
}

TEST(Rounding, TinyAndHugeValuesArePowersOfTen) {
  EXPECT_EQ(shown(coefficient, 5.2e-9, 1e-9), "5.2e-09 (1.0e-09) 3.2e-09 to 7.2e-09");
  EXPECT_EQ(round_one(conditional_odds_ratio, 3e200, 3e200).estimate.text, "3.00e+200");
  EXPECT_EQ(shown(coefficient, -762958665, 115132435), "-7.6e+08 (1.2e+08) -9.9e+08 to -5.4e+08");
  EXPECT_EQ(typeset("-5.2e-09 to inf"), "−5.2×10⁻⁹ to ∞");
}

TEST(Rounding, TheLimitsOfAWideRatioKeepTheirOwnDigits) {
  EXPECT_EQ(round_one(risk_ratio, 2, 8).interval.text, "0.00079 to 5,080");
}

TEST(Rounding, AnIntervalDoesNotSeemToTouchWhatItExcludes) {
  EXPECT_EQ(round_one(difference, 0.0394, 0.02).interval.text, "0.02 to 7.86");
  EXPECT_EQ(round_one(risk_ratio, 1.22, 0.122).interval.text, "1.003 to 1.484");
}

TEST(Rounding, AnEstimateMovesByLessThanItsStandardError) {
  EXPECT_TRUE(rc::check([] {
    const double std_error = std::pow(10.0, *rc::gen::inRange(-2000, 2000) / 100.0);
    const double estimate = std_error * *rc::gen::inRange(-10000, 10000) / 100.0;
    std::string text = round_one(coefficient, estimate, std_error).estimate.text;
    std::erase(text, ',');
    RC_ASSERT(std::abs(std::stod(text) - estimate) <= 0.06 * std_error);
  }));
}

TEST(Rounding, PercentagesAndPValuesNeverRoundToCertainty) {
  EXPECT_EQ(percent_text(0.6154) + percent_text(0.99996) + percent_text(3e-5),
            "61.5%99.9960%0.0030%");
  EXPECT_EQ(p_value_text(1e-30) + " " + p_value_text(0.0316), "<0.001 0.032");
}

TEST(Rounding, AVariablesValuesStayApartAndYearsHaveNoSeparator) {
  EXPECT_EQ(texts_of(value_cells(std::array{2019.0, 2020.0})), "2019 2020");
  EXPECT_EQ(texts_of(value_cells(std::array{0.5, 1.25})), "0.50 1.25");
  EXPECT_EQ(texts_of(value_cells(std::array{1000.00012, 1000.00024})), "1000.00012 1000.00024");
  EXPECT_EQ(texts_of(value_cells(std::array{-2.87654321, 1.0 / 3})), "-2.877 0.333");
}

TEST(Rounding, CountsHaveNoFractionAndOtherColumnsShareTheirPlaces) {
  EXPECT_EQ(texts_of(number_cells(std::array{12591.0, 3.0, missing}, 2)), "12,591 3 ");
  EXPECT_EQ(texts_of(number_cells(std::array{0.05, 0.5, 0.25, infinity}, {})),
            "0.050 0.500 0.250 inf");
}

}  // namespace
}  // namespace logitude
