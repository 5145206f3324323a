#include <cmath>

#include <gmock/gmock.h>

#include "support/errors.hpp"
#include "support/study.hpp"

namespace logitude {
namespace {

using testing::cell;
using ::testing::HasSubstr;
using testing::message_of;

// 30 of 100 unexposed and 45 of 90 exposed have the event.
const Data table({Column::numbers("exposed", {0, 0, 1, 1}), Column::numbers("y", {1, 0, 1, 0}),
                  Column::numbers("n", {30, 70, 45, 45})});

TEST(TwoByTwo, TheOddsRatioHasWoolfsStandardError) {
  const Table found = fit(table, "y ~ exposed", {.frequency = "n"}).coefficients();
  EXPECT_NEAR(cell(found, "exposed"), std::log(70.0 / 30), 1e-13);
  EXPECT_NEAR(cell(found, "exposed", "std_error"), std::sqrt((1 / 30.0) + (1 / 70.0) + (2 / 45.0)),
              1e-10);
}

TEST(TwoByTwo, EveryLinkGivesTheDifferenceOfProportions) {
  for (const char* model : {"logit", "probit", "cloglog", "lpm"}) {
    const FitOptions options{.model = model, .frequency = "n", .covariance = Covariance::hc0};
    const Table found = fit(table, "y ~ exposed", options).effects()["effects"];
    EXPECT_NEAR(cell(found, "exposed"), 0.2, 1e-13);
    EXPECT_NEAR(cell(found, "exposed", "std_error"), std::sqrt((0.21 / 100) + (0.25 / 90)), 1e-10);
  }
}

TEST(TwoByTwo, TheRiskRatioHasKatzsInterval) {
  const Table found = fit(table, "y ~ exposed", {.frequency = "n"})
                          .effects({.measure = Measure::risk_ratio})["effects"];
  const double error = std::sqrt((0.7 / 30) + (0.5 / 45));
  EXPECT_NEAR(cell(found, "exposed", "ci_high"), 0.5 / 0.3 * std::exp(1.959963984540054 * error),
              1e-9);
}

TEST(TwoByTwo, TheSummaryCountsRepeatedRows) {
  const Summary summary = fit(table, "y ~ exposed", {.frequency = "n"}).summary();
  EXPECT_EQ(summary["n"], 190);
  EXPECT_EQ(summary["events"], 75);
  EXPECT_NEAR(summary["mean_probability"], 75.0 / 190, 1e-14);
  EXPECT_NEAR(summary["log_likelihood"],
              (30 * std::log(0.3)) + (70 * std::log(0.7)) + (90 * std::log(0.5)), 1e-11);
}

Data with_outcome(Column outcome) { return Data({std::move(outcome)}); }

TEST(Event, LabelsDecideBeforeCodes) {
  Column y = Column::numbers("y", {0, 0, 0, 1});
  y.field.value_labels = {{0, "Yes"}, {1, "No"}};
  EXPECT_EQ(fit(with_outcome(y), "y ~ 1").summary()["events"], 3);
  EXPECT_EQ(fit(with_outcome(y), "y ~ 1", {.event = "1"}).description().event, "No");
}

TEST(Event, YesMayMixCases) {
  const Data data = with_outcome(Column::text("y", {"Yes", "no", "YES", "No", "yes"}));
  EXPECT_EQ(fit(data, "y ~ 1").summary()["events"], 3);
}

TEST(Event, AnyOtherCodingMustBeNamed) {
  const Data data = with_outcome(Column::text("y", {"dead", "alive", "alive"}));
  EXPECT_THAT(message_of<DataError>([&] { fit(data, "y ~ 1"); }), HasSubstr("--event dead"));
  EXPECT_EQ(fit(data, "y ~ 1", {.event = "dead"}).summary()["events"], 1);
}

TEST(Event, AThirdValueIsNeverSilentlyANonEvent) {
  const Data data = with_outcome(Column::numbers("y", {0, 1, 9, 1}));
  EXPECT_THAT(message_of<DataError>([&] { fit(data, "y ~ 1", {.event = "1"}); }),
              HasSubstr("0, 1 and 9"));
}

const double gap = std::nan("");
const Data gaps({Column::numbers("y", {0, 1, 0, 1, 1, 0, 1, 0}),
                 Column::numbers("x", {1, 2, 3, gap, 0, 2, 4, gap}),
                 Column::numbers("w", {1, 0, 1.5, 1, 1, 1, 1, -1})});

TEST(Rows, WithMissingValuesAreCountedOrRefused) {
  const Model model = fit(gaps, "y ~ x");
  EXPECT_EQ(model.summary()["n"], 6);
  EXPECT_THAT(model.notes()[0].message.unspelled(), HasSubstr("2 of 8 rows"));
  EXPECT_THAT(message_of<DataError>([] { fit(gaps, "y ~ x", {.missing = Missing::raise}); }),
              HasSubstr("row 4"));
}

TEST(Rows, AreKeptWhereTheFormulaHandlesTheGap) {
  EXPECT_EQ(fit(gaps, "y ~ ifelse(is.na(x), 0, x) + is.na(x)").summary()["n"], 8);
}

TEST(Rows, OutsideAFunctionsDomainAreNamed) {
  EXPECT_THAT(message_of<DataError>([] { fit(gaps, "y ~ log(x)"); }),
              HasSubstr("row 5, where x is 0"));
  EXPECT_THAT(message_of<DataError>([] { fit(gaps, "y ~ sqrt(x - 1)"); }),
              HasSubstr("undefined in row 5"));
}

TEST(Rows, WithBadWeightsAreNamed) {
  EXPECT_THAT(message_of<DataError>([] { fit(gaps, "y ~ 1", {.weights = "w"}); }),
              HasSubstr("negative in row 8"));
  EXPECT_THAT(message_of<DataError>([] { fit(gaps, "y ~ x", {.frequency = "w"}); }),
              HasSubstr("whole number in row 3"));
  EXPECT_EQ(fit(gaps, "y ~ x", {.weights = "w"}).summary()["n"], 5);
}

TEST(Limits, AnIdentifierAsAFactorPointsToTheModelsForGroups) {
  const Data data(testing::study(15'000));
  EXPECT_THAT(message_of<DataError>([&] { fit(data, "y ~ factor(family)"); }),
              HasSubstr("--model clogit"));
  EXPECT_THAT(message_of<DataError>(
                  [&] { fit(data, "y ~ g:h:factor(family)", {.where = "family < 900"}); }),
              HasSubstr("4,000 columns"));
}

}  // namespace
}  // namespace logitude
