#include <algorithm>
#include <cmath>
#include <numeric>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/draws.hpp"
#include "support/study.hpp"

namespace logitude {
namespace {

using testing::cell;
using testing::has_note;
using testing::numbers_in;

const std::string formula = "y ~ x + z + d + g";

std::vector<double> fitted(const Model& model, Scale scale = Scale::probability) {
  return model.predict({.scale = scale, .rows = true})["predictions"]["estimate"];
}

void expect_same_numbers(const Result& actual, const Result& expected,
                         const std::vector<std::string>& tables) {
  for (const auto& [name, value] : expected.summary.entries()) {
    if (name == "rows") continue;
    EXPECT_NEAR(actual.summary[name], value, 1e-8) << name;
  }
  for (const std::string& name : tables) {
    ASSERT_EQ(actual[name].size(), expected[name].size()) << name;
    for (const Table::Series& column : expected[name].columns()) {
      EXPECT_THAT(actual[name][column.name],
                  ::testing::Pointwise(::testing::NanSensitiveDoubleNear(1e-7), column.values))
          << column.name << " of " << name;
    }
  }
}

TEST(Diagnose, MeasuresOfFitFollowTheirDefinitionsUnderWeightsAndTies) {
  const auto data = testing::study(300);
  const Model model = fit(Data(data), "y ~ g + d", {.model = "probit", .weights = "w"});
  const auto p = fitted(model), y = numbers_in(data, "y"), w = numbers_in(data, "w");
  double pairs = 0, concordant = 0, gap = 0, squares = 0;
  for (std::size_t i = 0; i < p.size(); ++i) {
    squares += w[i] * (y[i] - p[i]) * (y[i] - p[i]);
    for (std::size_t j = 0; j < p.size(); ++j) {
      const double weight = w[i] * y[i] * w[j] * (1 - y[j]);
      pairs += weight;
      concordant += weight * (p[i] > p[j] ? 1 : p[i] == p[j] ? 0.5 : 0);
      gap += weight * (p[i] - p[j]);
    }
  }
  const Result result = model.diagnose();
  EXPECT_NEAR(result.summary["auc"], concordant / pairs, 1e-12);
  EXPECT_NEAR(result.summary["tjur_r2"], gap / pairs, 1e-12);
  EXPECT_NEAR(result.summary["brier"], squares / std::reduce(w.begin(), w.end()), 1e-12);
  EXPECT_NEAR(result.summary["lowest_probability"], std::ranges::min(p), 1e-12);
  EXPECT_TRUE(std::isnan(result.summary["aic"]));
}

TEST(Diagnose, ATwoByTwoTableHasItsClosedForms) {
  const Data data({Column::numbers("x", {0, 1}), Column::numbers("yes", {10, 30}),
                   Column::numbers("no", {40, 20})});
  const Result result = fit(data, "cbind(yes, no) ~ x").diagnose();
  const double full =
      (10 * std::log(0.2)) + (40 * std::log(0.8)) + (30 * std::log(0.6)) + (20 * std::log(0.4));
  const double null = (40 * std::log(0.4)) + (60 * std::log(0.6));
  const double cox_snell = 1 - std::exp((null - full) / 50);
  EXPECT_NEAR(result.summary["bic"], (-2 * full) + (2 * std::log(100)), 1e-9);
  EXPECT_NEAR(result.summary["cox_snell_r2"], cox_snell, 1e-12);
  EXPECT_NEAR(result.summary["nagelkerke_r2"], cox_snell / (1 - std::exp(null / 50)), 1e-12);
  EXPECT_NEAR(result.summary["auc"], (0.75 + (2.0 / 3)) / 2, 1e-12);
  EXPECT_EQ(result.find("tests"), nullptr);
  EXPECT_TRUE(has_note(result, "saturated"));
}

TEST(Diagnose, FrequenciesAndCountsEqualRepeatedRows) {
  const auto data = testing::study(400);
  const std::vector<double> counts = numbers_in(data, "f");
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < counts.size(); ++i) rows.insert(rows.end(), counts[i], i);
  const Result repeated = fit(Data(testing::pick(data, rows)), formula).diagnose();
  for (const Model& model : {fit(Data(data), formula, {.frequency = "f"}),
                             fit(Data(data), "cbind(f * y, f - f * y) ~ x + z + d + g")}) {
    const Result result = model.diagnose();
    expect_same_numbers(result, repeated,
                        {"calibration", "tests", "sigma_sensitivity", "collinearity"});
    EXPECT_NEAR(result["influential_rows"].number(0, "cooks_distance"),
                repeated["influential_rows"].number(0, "cooks_distance"), 1e-10);
  }
}

TEST(Diagnose, TheScaleOfSamplingWeightsChangesNothing) {
  const Data data(testing::study(400));
  const Result scaled = fit(data, formula, {.weights = "I(1000 * w)"}).diagnose();
  Result plain = fit(data, formula, {.weights = "w"}).diagnose();
  plain.summary.set("log_likelihood", scaled.summary["log_likelihood"]);
  expect_same_numbers(scaled, plain, {"calibration", "tests", "collinearity", "influential_rows"});
}

TEST(Diagnose, HosmerLemeshowIsPearsonsStatisticOverTenths) {
  const auto data = testing::study(20'000);
  const Model model = fit(Data(data), formula);
  const auto p = fitted(model), y = numbers_in(data, "y");
  std::vector<std::size_t> order(p.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return p[i]; });
  double statistic = 0;
  for (std::size_t first = 0; first < p.size(); first += 2000) {
    double observed = 0, expected = 0;
    for (std::size_t i = first; i < first + 2000; ++i)
      observed += y[order[i]], expected += p[order[i]];
    statistic += std::pow(observed - expected, 2) * ((1 / expected) + (1 / (2000 - expected)));
  }
  const Result result = model.diagnose();
  EXPECT_NEAR(cell(result["tests"], "hosmer-lemeshow", "statistic"), statistic, 1e-7);
  EXPECT_EQ(cell(result["tests"], "hosmer-lemeshow", "df"), 8);

  const Table& roc = *std::ranges::find(result.figure_data, "roc", &Table::name);
  const std::vector<double>&across = roc["false_positive_rate"], &up = roc["true_positive_rate"];
  double area = 0;
  for (std::size_t i = 1; i < roc.size(); ++i)
    area += (across[i] - across[i - 1]) * (up[i] + up[i - 1]) / 2;
  EXPECT_NEAR(area, result.summary["auc"], 1e-3);
  EXPECT_LE(roc.size(), 402);
}

TEST(Diagnose, CalibrationGroupsNeverSplitTies) {
  const Table groups = fit(Data(testing::study(9000)), "y ~ d + h").diagnose()["calibration"];
  EXPECT_EQ(groups.size(), 4);
}

TEST(Diagnose, CopiesInOneClusterAddNoEvidenceOfPoorCalibration) {
  auto data = testing::study(500);
  std::vector<double> ids(500);
  std::iota(ids.begin(), ids.end(), 0);
  data.push_back(Column::numbers("id", ids));
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < 2000; ++i) rows.push_back(i % 500);
  const auto statistic = [](const Model& model) {
    return cell(model.diagnose()["tests"], "hosmer-lemeshow", "statistic");
  };
  const double once = statistic(fit(Data(data), formula));
  EXPECT_NEAR(statistic(fit(Data(testing::pick(data, rows)), formula, {.cluster = "id"})), once,
              0.01 * once);
}

TEST(Diagnose, HosmerLemeshowHasItsMeanWhereEventsAreOversampled) {
  // Keeping all events and a tenth of the other rows adds log 10 to the log odds.
  constexpr int samples = 60;
  testing::Draws draws(5);
  double as_case_control = 0, as_weighted = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const std::vector<double> x = draws.uniform(2000, -1, 1), y = draws.events(x);
    const double cases = std::reduce(y.begin(), y.end());
    const Data data({Column::numbers("x", x), Column::numbers("y", y)});
    const auto statistic = [&](const FitOptions& options) {
      return cell(fit(data, "y ~ x", options).diagnose()["tests"], "hosmer-lemeshow", "statistic");
    };
    const double prevalence = cases / (cases + (10 * (2000 - cases)));
    as_case_control += statistic({.case_control = true, .prevalence = prevalence}) / samples;
    as_weighted += statistic({.weights = "I(10 - 9 * y)"}) / samples;
  }
  // χ² on 8 degrees of freedom has a mean of 8 and a standard deviation of 4.
  EXPECT_NEAR(as_case_control, 8, 3 * 4 / std::sqrt(samples));
  EXPECT_NEAR(as_weighted, 8, 3 * 4 / std::sqrt(samples));
}

TEST(Diagnose, ACaseControlSampleShowsNoFittedProbability) {
  const Result result = fit(Data(testing::study(300)), formula, {.case_control = true}).diagnose();
  EXPECT_EQ(result["influential_rows"].find("fitted"), nullptr);
  EXPECT_TRUE(std::isnan(result.summary["mean_probability"]));
}

TEST(Diagnose, TheLinkTestIsARefitOnTheIndexAndItsSquare) {
  for (const FitOptions& options :
       {FitOptions{}, {.weights = "w", .cluster = "family", .strata = "region"}}) {
    auto data = testing::study(500);
    const Model model = fit(Data(data), formula, options);
    data.push_back(Column::numbers("index", fitted(model, Scale::log_odds)));
    const Table refit = fit(Data(data), "y ~ index + I(index^2)", options).coefficients();
    EXPECT_NEAR(cell(model.diagnose()["tests"], "link", "p_value"),
                cell(refit, "I(index^2)", "p_value"), 1e-8);
  }
}

TEST(Diagnose, SensitivityOfASlopeIsNortonAndDowdsFormula) {
  const Data data(testing::study(500));
  for (const char* text : {"y ~ x + z", "y ~ x + offset(d)"}) {
    const Model model = fit(data, text);
    const double beta = cell(model.coefficients(), "x");
    double total = 0;
    for (const double p : fitted(model))
      total += beta * p * (1 - p) * ((std::log(p / (1 - p)) * ((2 * p) - 1)) - 1);
    const Table table = model.diagnose()["sigma_sensitivity"];
    EXPECT_NEAR(cell(table, "x", "effect"), total / 500, 1e-10) << text;
    EXPECT_NEAR(cell(table, "x", "odds_ratio"), -beta * std::exp(beta), 1e-12) << text;
  }
}

TEST(Diagnose, InflationOfTwoLinearTermsIsOneOverOneLessTheirSquaredCorrelation) {
  const auto data = testing::study(500);
  const auto x = numbers_in(data, "x"), z = numbers_in(data, "z");
  // The larger shift makes the fit replace both columns by their residuals.
  for (const char* text : {"y ~ x + I(x + z)", "y ~ I(x + 1e6) + I(x + z + 1e6)"}) {
    const double mean_x = std::reduce(x.begin(), x.end()) / 500;
    const double mean_z = std::reduce(z.begin(), z.end()) / 500;
    double first = 0, second = 0, both = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double a = x[i] - mean_x, b = a + z[i] - mean_z;
      first += a * a, second += b * b, both += a * b;
    }
    const double expected = 1 / (1 - (both * both / (first * second)));
    EXPECT_THAT(fit(Data(data), text, {.model = "lpm"}).diagnose()["collinearity"]["vif"],
                ::testing::Each(::testing::DoubleNear(expected, 1e-7)));
  }
}

TEST(Diagnose, CooksDistanceIsHowFarALinearFitMovesWithoutTheRow) {
  const auto data = testing::study(200);
  const Model model = fit(Data(data), "y ~ x", {.model = "lpm"});
  const Table rows = model.diagnose()["influential_rows"];
  std::vector<std::size_t> others(200);
  std::iota(others.begin(), others.end(), 0);
  std::erase(others, static_cast<std::size_t>(rows.number(0, "row")) - 1);
  const Table without =
      fit(Data(testing::pick(data, others)), "y ~ x", {.model = "lpm"}).coefficients();
  const auto moved = [&](const char* term) {
    return cell(without, term) - cell(model.coefficients(), term);
  };
  const double intercept = moved("Intercept"), slope = moved("x");
  double squares = 0;
  for (const double x : numbers_in(data, "x")) squares += std::pow(intercept + (slope * x), 2);
  EXPECT_NEAR(rows.number(0, "cooks_distance"),
              squares / (2 * std::pow(model.summary()["rmse"], 2)), 1e-10);
}

TEST(LinearProbability, CountsFittedValuesThatAreNoProbabilities) {
  const Data line(
      {Column::numbers("x", {0, 1, 2, 3, 4, 5}), Column::numbers("y", {0, 0, 0, 1, 1, 1})});
  const Result result = fit(line, "y ~ x", {.model = "lpm"}).predict();
  ASSERT_TRUE(has_note(result, "outside-unit-interval"));
  EXPECT_THAT(result.notes.back().message.unspelled(),
              ::testing::HasSubstr("1 below 0 and 1 above"));
  EXPECT_DOUBLE_EQ(result.summary["share_outside"], 1.0 / 3);

  const Data cells({Column::numbers("x", {0.1, 0.1, 0.1, 0.7, 0.7, 0.7}),
                    Column::numbers("y", {0, 0, 0, 1, 0, 1})});
  EXPECT_FALSE(has_note(fit(cells, "y ~ x", {.model = "lpm"}).overview(), "outside-unit-interval"));
}

}  // namespace
}  // namespace logitude
