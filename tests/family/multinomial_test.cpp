#include <array>
#include <cmath>

#include <gmock/gmock.h>

#include "family/family.hpp"
#include "support/errors.hpp"
#include "support/study.hpp"

namespace logitude {
namespace {

using testing::expect_same;
using ::testing::HasSubstr;
using testing::message_of;

Data table_of(std::vector<double> counts) {
  return Data({Column::numbers("d", {0, 0, 0, 1, 1, 1}),
               Column::text("y", std::vector<std::string>{"a", "b", "c", "a", "b", "c"}),
               Column::numbers("n", std::move(counts))});
}

const FitOptions counted{.model = "mlogit", .frequency = "n"};

TEST(Multinomial, ATableGivesCrossProductRatiosAndDifferencesOfShares) {
  const Result result = fit(table_of({50, 30, 20, 20, 20, 40}), "y ~ d", counted).overview();
  const Table& ratios = result["odds_ratios"];
  ASSERT_EQ(ratios.size(), 2);
  EXPECT_EQ(ratios.text(1, "outcome"), "c");
  EXPECT_NEAR(ratios.number(1, "estimate"), 5, 1e-12);
  EXPECT_NEAR(ratios.number(1, "std_error"), 5 * std::sqrt(0.02 + 0.05 + 0.05 + 0.025), 1e-8);
  const double before[] = {0.5, 0.3, 0.2}, after[] = {0.25, 0.25, 0.5};
  for (std::size_t k = 0; k < 3; ++k) {
    const double variance = (before[k] * (1 - before[k]) / 100) + (after[k] * (1 - after[k]) / 80);
    EXPECT_NEAR(result["effects"].number(k, "estimate"), after[k] - before[k], 1e-13);
    EXPECT_NEAR(result["effects"].number(k, "std_error"), std::sqrt(variance), 1e-10);
  }
}

TEST(Multinomial, AModelOfOnlyInterceptsExplainsNothing) {
  EXPECT_NEAR(fit(table_of({50, 30, 20, 20, 20, 40}), "y ~ 1", counted).summary()["pseudo_r2"], 0,
              1e-14);
}

TEST(Multinomial, TwoOutcomesMakeALogit) {
  const Data data(testing::study(900));
  FitOptions options{.weights = "w", .cluster = "family"};
  const Table logit = fit(data, "y ~ x * g + z", options).coefficients();
  options.model = "mlogit";
  expect_same(fit(data, "y ~ x * g + z", options).coefficients(), logit);
}

TEST(Multinomial, EffectsSumToZeroAndDoNotDependOnTheBase) {
  const Data data(testing::study(900));
  for (FitOptions options : {FitOptions{.covariance = Covariance::robust},
                             FitOptions{.weights = "w", .cluster = "family", .strata = "region"}}) {
    options.model = "mlogit";
    const Table by_bus = fit(data, "choice ~ x * g + z", options).effects({.of = {"x"}})["effects"];
    options.reference = {{"choice", "car"}};
    const Table by_car = fit(data, "choice ~ x * g + z", options).effects({.of = {"x"}})["effects"];
    expect_same(by_car.select(std::vector<std::size_t>{1, 0, 2}), by_bus);
    double sum = 0;
    for (std::size_t k = 0; k < 3; ++k) sum += by_bus.number(k, "estimate");
    EXPECT_NEAR(sum, 0, 1e-15);
  }
}

TEST(Multinomial, ALargeSampleReproducesItsShares) {
  const auto columns = testing::study(60'000);
  const Table shares =
      fit(Data(columns), "choice ~ x + z + g", {.model = "mlogit"}).predict()["predictions"];
  const Table observed =
      fit(Data(columns), "choice ~ 1", {.model = "mlogit"}).predict()["predictions"];
  for (std::size_t k = 0; k < 3; ++k) {
    EXPECT_NEAR(shares.number(k, "estimate"), observed.number(k, "estimate"), 1e-12);
  }
}

TEST(Multinomial, TestsNameCoefficientsByOutcome) {
  const Model model = fit(table_of({50, 30, 20, 20, 20, 40}), "y ~ d", counted);
  EXPECT_NEAR(model.test({"exp(c:d - b:d)"})["estimates"].number(0, "estimate"), 3, 1e-12);
  EXPECT_NEAR(model.test({"effect(a:d)"})["estimates"].number(0, "estimate"), -0.25, 1e-12);
  EXPECT_EQ(model.test({})["tests"].number(0, "df"), 2);
}

TEST(Multinomial, SeparationIsRefusedWithItsCause) {
  EXPECT_THAT(
      message_of<NoAnswerError>([] { fit(table_of({0, 30, 20, 20, 20, 40}), "y ~ d", counted); }),
      HasSubstr("'a' never occurs where d is 0"));
  EXPECT_THAT(message_of<NoAnswerError>([] {
                fit(Data(testing::study(200)), "cut(x, c(-9, 0, 1, 9)) ~ x", {.model = "mlogit"});
              }),
              HasSubstr("separat"));
}

TEST(Softmax, KeepsItsDigitsAtExtremeIndicesAndPassesOnNaN) {
  const auto response = Family{"logit", Family::Kind::multinomial, 3}.response();
  const double first[] = {900, 40, std::nan("")}, second[] = {899, 0, 0};
  double value[3], complement[3], gradient[2][3];
  response->evaluate({3, std::array{&first[0], &second[0]}, 1},
                     {value, std::array{&gradient[0][0], &gradient[1][0]}, complement});
  EXPECT_NEAR(value[0], 1 / (1 + std::exp(-1)), 1e-15);
  EXPECT_NEAR(complement[1] / (2 * std::exp(-40)), 1, 1e-14);
  EXPECT_TRUE(std::isnan(value[2]));
}

}  // namespace
}  // namespace logitude
