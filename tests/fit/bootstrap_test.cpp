#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include "support/draws.hpp"
#include "support/errors.hpp"
#include "support/study.hpp"

namespace logitude {
namespace {

using testing::cell;
using testing::has_note;
using ::testing::HasSubstr;

const std::vector<Column> columns = testing::study(1'000);
const Data study(columns);

FitOptions resampling(FitOptions options = {}, std::size_t replicates = 600) {
  options.covariance = Covariance::bootstrap;
  options.replicates = replicates;
  return options;
}

/// With 600 replicates, a standard error is uncertain by 3%.
void expect_similar_errors(const Table& resampled, const Table& expected) {
  ASSERT_EQ(resampled.size(), expected.size());
  for (std::size_t row = 0; row < expected.size(); ++row) {
    EXPECT_EQ(resampled.number(row, "estimate"), expected.number(row, "estimate"));
    EXPECT_NEAR(resampled.number(row, "std_error") / expected.number(row, "std_error"), 1, 0.12)
        << expected.text(row, "term") << " in " << expected.name();
  }
}

void expect_like_sandwich(const std::string& formula, FitOptions options) {
  const Model resampled = fit(study, formula, resampling(options));
  options.covariance = Covariance::robust;
  options.covariates = Covariates::sampled;
  const Model sandwich = fit(study, formula, options);
  expect_similar_errors(resampled.coefficients(), sandwich.coefficients());
  expect_similar_errors(resampled.predict({.by = {"h"}})["predictions"],
                        sandwich.predict({.by = {"h"}})["predictions"]);
}

TEST(Bootstrap, AgreesWithTheSandwichUnderEveryDesign) {
  for (const FitOptions& options :
       std::vector<FitOptions>{{},
                               {.model = "lpm"},
                               {.model = "probit", .frequency = "f"},
                               {.frequency = "I(1000 * f)"},
                               {.case_control = true, .prevalence = 0.05},
                               {.weights = "w"},
                               {.cluster = "family"},
                               {.where = "family < 90", .weights = "w", .cluster = "family"},
                               {.weights = "w", .strata = "region"}}) {
    expect_like_sandwich("y ~ x + d", options);
  }
  expect_like_sandwich("y ~ x + z", {.sigma = "d"});
  expect_like_sandwich("choice ~ x", {.model = "mlogit"});
}

TEST(Bootstrap, DrawsWholeGroups) {
  for (const auto& [formula, options] :
       {std::pair{"y ~ x + d", FitOptions{.model = "clogit", .group = "family"}},
        std::pair{"y ~ x + d + (1 | family)", FitOptions{}}}) {
    FitOptions robust = options;
    robust.covariance = Covariance::robust;
    expect_similar_errors(fit(study, formula, resampling(options)).odds_ratios().select({0}),
                          fit(study, formula, robust).odds_ratios().select({0}));
  }
}

TEST(Bootstrap, KeepsTheVarianceOfStrataWithTwoClusters) {
  expect_like_sandwich(
      "y ~ x + d",
      {.cluster = "family", .strata = "floor(family / 2)", .singleton = Singleton::centre});
}

TEST(Bootstrap, HoldsCovariatesFixedIfAsked) {
  const Model resampled = fit(study, "y ~ x + z", resampling({.covariates = Covariates::fixed}));
  expect_similar_errors(resampled.predict()["predictions"],
                        fit(study, "y ~ x + z").predict()["predictions"]);
}

TEST(Bootstrap, OfAProportionHasTheBinomialsPercentiles) {
  // Of Binomial(50, 0.2), P(X ≤ 4) = 0.018, P(X ≤ 5) = 0.048, P(X ≤ 15) = 0.969, P(X ≤ 16) = 0.986.
  const Data counts({Column::numbers("yes", {10}), Column::numbers("no", {40})});
  const Table found =
      fit(counts, "cbind(yes, no) ~ 1", resampling({}, 10'000)).predict()["predictions"];
  EXPECT_NEAR(found.number(0, "ci_low"), 5 / 50.0, 1e-8);
  EXPECT_NEAR(found.number(0, "ci_high"), 16 / 50.0, 1e-8);
  EXPECT_NEAR(found.number(0, "std_error"), std::sqrt(0.2 * 0.8 / 50), 1e-3);
}

TEST(Bootstrap, FrequencyWeightsEqualRepeatedRows) {
  const std::vector<double> f = testing::numbers_in(columns, "f");
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < f.size(); ++i) rows.insert(rows.end(), std::lround(f[i]), i);
  testing::expect_same(
      fit(study, "y ~ x + g", resampling({.frequency = "f"}, 20)).effects()["effects"],
      fit(Data(testing::pick(columns, rows)), "y ~ x + g", resampling({}, 20))
          .effects()["effects"]);
}

TEST(Bootstrap, DependsOnTheSeedAndNotOnTheThreads) {
  const auto limits = [](std::uint64_t seed, unsigned threads) {
    const FitOptions options = resampling({.seed = seed, .resources = {threads}}, 50);
    return std::vector(fit(study, "y ~ x + g", options).effects()["effects"]["ci_low"]);
  };
  EXPECT_EQ(limits(7, 1), limits(7, 5));
  EXPECT_NE(limits(7, 1), limits(8, 1));
}

TEST(Bootstrap, EveryAnswerComesFromTheSameReplicates) {
  const Model model = fit(study, "y ~ d", resampling({}, 100));
  const Table coefficients = model.coefficients();
  const double error = cell(coefficients, "d", "std_error");
  EXPECT_NEAR(cell(model.covariance_matrix(), "d", "d"), error * error, 1e-14);
  EXPECT_EQ(cell(model.overview()["coefficients"], "d", "ci_low"),
            cell(coefficients, "d", "ci_low"));
  // With one dummy, the marginal odds ratio is the conditional one in every resample.
  EXPECT_NEAR(cell(model.effects({.measure = Measure::odds_ratio})["effects"], "d", "ci_high"),
              cell(model.odds_ratios(), "d", "ci_high"), 1e-10);
  const MarginOptions each{.scale = Scale::log_odds, .at = {{"d", "0"}}, .rows = true};
  EXPECT_NEAR(model.predict(each)["predictions"].number(0, "std_error"),
              cell(coefficients, "Intercept", "std_error"), 1e-12);
}

TEST(Bootstrap, CountsTheReplicatesThatAreSeparated) {
  const auto table = [](double events) {
    return Data({Column::numbers("x", {0, 1, 2}), Column::numbers("yes", {50, events, events}),
                 Column::numbers("no", {50, 50, 50})});
  };
  // A resample misses both of a level's 2 events about once in e² times.
  const Result found =
      fit(table(2), "cbind(yes, no) ~ x", resampling({.where = "x < 2"}, 2'000)).overview();
  EXPECT_NEAR(found.summary["failed_replicates"] / 2'000, std::exp(-2), 0.025);
  EXPECT_TRUE(has_note(found, "failed-replicates"));
  EXPECT_FALSE(has_note(found, "undefined-replicates"));
  EXPECT_THAT(testing::message_of<NoAnswerError>(
                  [&] { fit(table(1), "cbind(yes, no) ~ factor(x)", resampling()); }),
              HasSubstr("of 600 bootstrap replicates had no estimates"));
}

TEST(Bootstrap, SaysWhenResamplesLackAGroup) {
  const Model model = fit(study, "y ~ x", resampling({}, 100));
  const double largest = std::ranges::max(testing::numbers_in(columns, "x"));
  const std::string one_row = "x > " + std::to_string(largest - 1e-5);
  EXPECT_TRUE(has_note(model.predict({.by = {one_row}}), "undefined-replicates"));
}

TEST(Bootstrap, ReportsProgress) {
  double reached = 0;
  const auto watch = [&](const Progress& now) {
    if (now.stage == "Bootstrap") reached = now.fraction;
  };
  fit(study, "y ~ x", resampling({.resources = {1, watch}}, 50));
  EXPECT_GT(reached, 0.9);
}

}  // namespace
}  // namespace logitude
