// Changes to the data or the request whose consequences theory fixes exactly.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include <gtest/gtest.h>

#include "support/study.hpp"

namespace logitude {
namespace {

using testing::cell;
using testing::expect_same;

const std::string formula = "y ~ x * d + I(x^2) + z + g";

class Invariance : public ::testing::TestWithParam<std::tuple<std::string, int>> {
 protected:
  static Result overview(std::vector<Column> columns, FitOptions options = {},
                         const std::string& text = formula) {
    options.model = std::get<0>(GetParam());
    return fit(Data(std::move(columns)), text, options).overview();
  }

  [[nodiscard]] std::vector<Column> repeated() const {
    const std::vector<double> counts = testing::numbers_in(data_, "f");
    std::vector<std::size_t> rows;
    for (std::size_t i = 0; i < counts.size(); ++i) rows.insert(rows.end(), counts[i], i);
    return testing::pick(data_, rows);
  }

  std::vector<Column> data_ = testing::study(600, std::get<1>(GetParam()));
};

TEST_P(Invariance, RowOrderChangesNothing) {
  std::vector<std::size_t> order(600);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937(std::get<1>(GetParam())));
  const FitOptions options{.weights = "w", .cluster = "family", .strata = "region"};
  expect_same(overview(testing::pick(data_, order), options)["effects"],
              overview(data_, options)["effects"]);
}

TEST_P(Invariance, RescalingAColumnRescalesOnlyItsEffect) {
  const Table before = overview(data_)["effects"];
  for (const double factor : {1e-9, -3.0, 1e9}) {
    std::vector<double> x = testing::numbers_in(data_, "x");
    for (double& value : x) value = factor * (value + 1000);
    std::vector<Column> scaled = data_;
    scaled[2] = Column::numbers("x", x);
    const Table after = overview(scaled)["effects"];
    EXPECT_NEAR(cell(after, "x") * factor, cell(before, "x"), 1e-8);
    EXPECT_NEAR(cell(after, "x", "std_error") * std::abs(factor), cell(before, "x", "std_error"),
                1e-8);
    expect_same(after.select({1, 2, 3}), before.select({1, 2, 3}), 1e-6);
  }
}

TEST_P(Invariance, SwappingTheOutcomeNegatesEffects) {
  const Table one = overview(data_)["effects"], zero = overview(data_, {.event = "0"})["effects"];
  for (std::size_t row = 0; row < one.size(); ++row) {
    EXPECT_NEAR(zero["estimate"][row], -one["estimate"][row], 1e-10);
    EXPECT_NEAR(zero["std_error"][row], one["std_error"][row], 1e-10);
  }
}

TEST_P(Invariance, ANewReferenceOnlySubtractsItsEffect) {
  const Table a = overview(data_)["effects"];
  const Table c = overview(data_, {.reference = {{"g", "c"}, {"d", "1"}}})["effects"];
  EXPECT_NEAR(cell(c, "g[a]"), -cell(a, "g[c]"), 1e-10);
  EXPECT_NEAR(cell(c, "g[a]", "std_error"), cell(a, "g[c]", "std_error"), 1e-10);
  EXPECT_NEAR(cell(c, "g[b]"), cell(a, "g[b]") - cell(a, "g[c]"), 1e-10);
  EXPECT_NEAR(cell(c, "d"), -cell(a, "d"), 1e-10);
  EXPECT_NEAR(cell(c, "x"), cell(a, "x"), 1e-10);
}

TEST_P(Invariance, FrequencyWeightsEqualRepeatedRows) {
  const std::string curved = "y ~ ns(x, 3) + poly(z, 3) + d + g";
  for (FitOptions options : std::vector<FitOptions>{{},
                                                    {.covariance = Covariance::hc3},
                                                    {.cluster = "family"},
                                                    {.weights = "w", .strata = "region"},
                                                    {.covariates = Covariates::sampled}}) {
    const Result expected = overview(repeated(), options, curved);
    options.frequency = "f";
    const Result actual = overview(data_, options, curved);
    expect_same(actual["effects"], expected["effects"]);
    expect_same(actual["coefficients"], expected["coefficients"]);
    EXPECT_EQ(actual.summary["n"], expected.summary["n"]);
    EXPECT_EQ(actual.summary["events"], expected.summary["events"]);
  }
}

TEST_P(Invariance, CountsEqualFrequencies) {
  const FitOptions sampled{.covariance = Covariance::hc2, .covariates = Covariates::sampled};
  expect_same(overview(data_, sampled, "cbind(y * f, f - y * f) ~ x + g")["effects"],
              overview(repeated(), sampled, "y ~ x + g")["effects"]);
}

TEST_P(Invariance, TheScaleOfSamplingWeightsChangesNothing) {
  const Table expected = overview(data_, {.weights = "w"})["effects"];
  expect_same(overview(data_, {.weights = "I(w * 1e12)"})["effects"], expected);
  expect_same(overview(data_, {.weights = "I(w / 1e12)"})["effects"], expected);
}

TEST_P(Invariance, AConditionEqualsLeavingRowsOut) {
  const std::vector<double> size = testing::numbers_in(data_, "size");
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < size.size(); ++i) {
    if (size[i] > 3) rows.push_back(i);
  }
  expect_same(overview(data_, {.where = "size > 3"})["effects"],
              overview(testing::pick(data_, rows))["effects"]);
}

TEST_P(Invariance, SpellingsOfOneModelHaveOneSetOfEffects) {
  const Table expected = overview(data_, {}, "y ~ g * x + I(x^2)")["effects"];
  for (const char* same :
       {"y ~ 0 + g + g:x + I(x^2)", "y ~ g / x + I(x^2)", "y ~ g + poly(x, 2) + g:x"}) {
    expect_same(overview(data_, {}, same)["effects"], expected);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeded, Invariance,
                         ::testing::Combine(::testing::Values("logit", "probit", "lpm"),
                                            ::testing::Range(1, 4)));

TEST(Subsample, StartLeadsToTheExactMaximum) {
  // In a saturated model each fitted probability is its cell's event rate.
  const std::vector<Column> columns = testing::study(70'000);
  const std::vector<double> y = testing::numbers_in(columns, "y"),
                            d = testing::numbers_in(columns, "d");
  const double treated = std::reduce(d.begin(), d.end());
  const double rate = std::inner_product(y.begin(), y.end(), d.begin(), 0.0) / treated;
  const Table found =
      fit(Data(columns), "y ~ d * g * h").predict({.among = "d == 1"})["predictions"];
  EXPECT_NEAR(found["estimate"][0], rate, 1e-13);
}

}  // namespace
}  // namespace logitude
