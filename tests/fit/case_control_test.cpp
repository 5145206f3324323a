#include <cmath>

#include <gmock/gmock.h>

#include "support/errors.hpp"
#include "support/study.hpp"

namespace logitude {
namespace {

using testing::cell;
using testing::expect_same;
using ::testing::HasSubstr;

// 600 of 1,000 cases and 400 of 2,000 controls are exposed.
const Data table({Column::numbers("exposed", {1, 0, 1, 0}), Column::numbers("y", {1, 1, 0, 0}),
                  Column::numbers("n", {600, 400, 400, 1600})});
constexpr double prevalence = 0.05;
const FitOptions known{.case_control = true, .prevalence = prevalence, .frequency = "n"};

TEST(CaseControl, WithoutAPrevalenceThereAreOnlyOddsRatios) {
  const Model model = fit(table, "y ~ exposed", {.case_control = true, .frequency = "n"});
  const Result overview = model.overview();
  EXPECT_NEAR(cell(overview["odds_ratios"], "exposed"), 6, 1e-12);
  EXPECT_EQ(overview.find("effects"), nullptr);
  EXPECT_TRUE(std::isnan(overview.summary["mean_probability"]));
  EXPECT_THAT(testing::message_of<NoAnswerError>([&] { static_cast<void>(model.effects()); }),
              HasSubstr("--prevalence"));
  EXPECT_THROW(static_cast<void>(model.predict({.rows = true})), NoAnswerError);
  EXPECT_THROW(static_cast<void>(model.test({"effect(exposed)"})), NoAnswerError);
}

TEST(CaseControl, RisksFollowBayesRuleWithTheErrorsOfTwoBinomials) {
  const double odds = prevalence / (1 - prevalence) * 0.4 / 0.8;
  const double error = std::sqrt((0.6 / (0.4 * 1000)) + (0.2 / (0.8 * 2000)));
  for (const Covariance covariance : {Covariance::nonrobust, Covariance::robust}) {
    FitOptions options = known;
    options.covariance = covariance;
    const Model model = fit(table, "y ~ exposed", options);
    EXPECT_NEAR(cell(model.coefficients(), "Intercept"), std::log(odds), 1e-12);
    // Centring within strata brings factors of n/(n - 1).
    EXPECT_NEAR(cell(model.coefficients(), "Intercept", "std_error"), error, 1e-3 * error);
    const Table risk = model.predict({.at = {{"exposed", "0"}}})["predictions"];
    EXPECT_NEAR(risk.number(0, "estimate"), odds / (1 + odds), 1e-13);
    EXPECT_NEAR(risk.number(0, "std_error") / (error * odds / std::pow(1 + odds, 2)), 1, 1e-3);
  }
}

TEST(CaseControl, ThePrevalenceComesBackWithNoError) {
  const Table overall = fit(table, "y ~ exposed", known).predict()["predictions"];
  EXPECT_NEAR(overall.number(0, "estimate"), prevalence, 1e-13);
  EXPECT_NEAR(overall.number(0, "std_error"), 0, 1e-8);
}

TEST(CaseControl, MeansAreThePopulations) {
  const Model model = fit(table, "y ~ exposed", known);
  const double mean = (prevalence * 0.6) + ((1 - prevalence) * 0.2);
  const double expected = cell(model.coefficients(), "Intercept") + (mean * std::log(6));
  for (const char* formula : {"y ~ exposed", "y ~ factor(exposed)"}) {
    const Result found =
        fit(table, formula, known).predict({.scale = Scale::log_odds, .at_means = true});
    EXPECT_NEAR(found["predictions"].number(0, "estimate"), expected, 1e-12) << formula;
  }
}

TEST(CaseControl, CountsEqualTheirRows) {
  const Data counts({Column::numbers("x", {0, 1, 3}), Column::numbers("cases", {5, 9, 20}),
                     Column::numbers("controls", {40, 22, 9})});
  const Data rows({Column::numbers("x", {0, 1, 3, 0, 1, 3}),
                   Column::numbers("y", {1, 1, 1, 0, 0, 0}),
                   Column::numbers("n", {5, 9, 20, 40, 22, 9})});
  expect_same(
      fit(counts, "cbind(cases, controls) ~ x", {.case_control = true, .prevalence = prevalence})
          .effects()["effects"],
      fit(rows, "y ~ x", known).effects()["effects"]);
}

TEST(CaseControl, APrevalenceIsAShareOfACaseControlSample) {
  EXPECT_THROW(fit(table, "y ~ exposed", {.prevalence = 0.1}), RequestError);
  EXPECT_THROW(fit(table, "y ~ exposed", {.case_control = true, .prevalence = 5}), RequestError);
}

}  // namespace
}  // namespace logitude
