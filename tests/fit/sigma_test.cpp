#include <cmath>

#include <gmock/gmock.h>

#include "support/draws.hpp"
#include "support/errors.hpp"
#include "support/study.hpp"

namespace logitude {
namespace {

using testing::cell;
using testing::expect_same;
using testing::has_note;
using ::testing::HasSubstr;
using testing::message_of;

/// In group 1, the index is 0.3 + x times `factor`.
Data two_groups(std::size_t rows, double factor) {
  testing::Draws draws(7);
  const auto x = draws.normal(rows), g = draws.whole(rows, 0, 1);
  std::vector<double> index;
  for (std::size_t i = 0; i < rows; ++i) index.push_back((0.3 + x[i]) * (g[i] > 0 ? factor : 1));
  return Data({Column::numbers("y", draws.events(index)), Column::numbers("x", x),
               Column::numbers("g", g), Column::numbers("one", std::vector<double>(rows, 1))});
}

TEST(Sigma, WithAnInterceptForEachGroupItIsTheRatioOfTheirSlopes) {
  const Data data = two_groups(4000, 0.5);
  for (const char* link : {"logit", "probit"}) {
    const Model interacted = fit(data, "y ~ x * g", {.model = link});
    const Model scaled = fit(data, "y ~ x + g", {.model = link, .sigma = "g"});
    expect_same(scaled.test({"sigma:g"})["estimates"],
                interacted.test({"log(x / (x + x:g))"})["estimates"]);
    const MarginOptions question{.of = {"x", "g", "x:g"}};
    expect_same(scaled.effects(question)["effects"], interacted.effects(question)["effects"]);
  }
}

TEST(Sigma, SurveyErrorsDoNotDependOnHowTheModelIsWritten) {
  const Data data(testing::study(3000));
  FitOptions options{.frequency = "f", .weights = "w", .cluster = "family", .strata = "region"};
  const Table interacted = fit(data, "y ~ x * h", options).effects()["effects"];
  options.sigma = "h";
  expect_same(fit(data, "y ~ x + h", options).effects()["effects"], interacted);
}

TEST(Sigma, TheOverviewTestsItAndHasNoOddsRatios) {
  const Result result = fit(two_groups(4000, 0.5), "y ~ x", {.sigma = "g"}).overview();
  const Table& coefficients = result["coefficients"];
  EXPECT_EQ(coefficients.size(), 3);
  EXPECT_NEAR(cell(coefficients, "sigma:g"), std::log(2), 0.25);
  EXPECT_NEAR(cell(result["tests"], "sigma", "statistic"),
              std::pow(cell(coefficients, "sigma:g", "statistic"), 2), 1e-8);
  EXPECT_EQ(result.find("odds_ratios"), nullptr);
  EXPECT_FALSE(has_note(result, "weak-sigma"));
}

TEST(Sigma, EffectsDoNotDependOnWhereItsTermsAreZero) {
  const Data data = two_groups(4000, 0.5);
  const Result far = fit(data, "y ~ x", {.sigma = "I(g + 100)"}).effects();
  expect_same(far["effects"], fit(data, "y ~ x", {.sigma = "g"}).effects()["effects"], 1e-6);
  EXPECT_TRUE(has_note(far, "sigma-scale"));
  EXPECT_THROW(fit(data, "y ~ x", {.sigma = "I(g + 2000)"}), DataError);
}

TEST(Sigma, ATermThatMakesAConstantIsCollinear) {
  const Data data = two_groups(1000, 0.5);
  const Result result = fit(data, "y ~ x", {.sigma = "g + one + I(1 - g)"}).overview();
  EXPECT_TRUE(has_note(result, "collinear"));
  EXPECT_EQ(cell(result["tests"], "sigma", "df"), 1);
  EXPECT_NEAR(cell(result["effects"], "g"),
              cell(fit(data, "y ~ x", {.sigma = "g"}).effects()["effects"], "g"), 1e-10);
}

TEST(Sigma, AFlatLikelihoodGetsAWarning) {
  EXPECT_TRUE(has_note(fit(two_groups(80, 0.7), "y ~ x", {.sigma = "g"}).overview(), "weak-sigma"));
}

TEST(Sigma, ItHasNoEstimateIfTheFormulaCanDoTheSame) {
  EXPECT_THAT(
      message_of<NoAnswerError>([] { fit(two_groups(1000, 0.5), "y ~ x * g", {.sigma = "g"}); }),
      HasSubstr("cannot tell sigma:g"));
}

TEST(Sigma, ItHasNoEstimateIfAGroupIsReversedOrPerfectlyPredicted) {
  for (const double factor : {-0.3, 1e6}) {
    EXPECT_THAT(message_of<NoAnswerError>(
                    [&] { fit(two_groups(1000, factor), "y ~ x + g", {.sigma = "g"}); }),
                HasSubstr("sigma:g grows without limit"));
  }
}

TEST(Sigma, OfTwoMaximaTheHigherIsFound) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    // The slope changes sign with z, so the model can follow either end.
    testing::Draws draws(seed);
    const auto x = draws.normal(400), z = draws.uniform(400, -1, 1);
    std::vector<double> index;
    for (std::size_t i = 0; i < x.size(); ++i) index.push_back(3 * x[i] * z[i]);
    const Data data({Column::numbers("y", draws.events(index)), Column::numbers("x", x),
                     Column::numbers("z", z)});
    const double found = fit(data, "y ~ 0 + x", {.sigma = "z"}).summary()["log_likelihood"];
    for (int gamma = -6; gamma <= 6; ++gamma) {
      const Model fixed = fit(data, "y ~ 0 + I(x / exp(z * " + std::to_string(gamma) + "))");
      EXPECT_GE(found, fixed.summary()["log_likelihood"]) << "seed " << seed;
    }
  }
}

TEST(Sigma, ItNeedsNamedTerms) {
  for (const char* terms : {"1", ".", "(1 | g)"}) {
    EXPECT_THROW(fit(two_groups(100, 1), "y ~ x", {.sigma = terms}), RequestError) << terms;
  }
}

}  // namespace
}  // namespace logitude
