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
using testing::numbers_in;

const std::vector<Column> study = testing::study(600);

Data with(const std::string& name, std::vector<double> values) {
  std::vector<Column> columns = study;
  columns.push_back(Column::numbers(name, std::move(values)));
  return Data(columns);
}

Table effects(const Data& data, const std::string& formula, const FitOptions& options = {}) {
  return fit(data, formula, options).effects()["effects"];
}

TEST(HardData, TheLaterOfCollinearTermsIsDropped) {
  const Result found = fit(Data(study), "y ~ x + z + I(x - 2 * z)").overview();
  EXPECT_TRUE(std::isnan(cell(found["coefficients"], "I(x - 2 * z)")));
  EXPECT_TRUE(has_note(found, "collinear"));
  expect_same(found["effects"], effects(Data(study), "y ~ x + z"));
}

TEST(HardData, AnEmptyCellTakesOnlyTheEffectsThatNeedIt) {
  const Table found = effects(Data(study), "y ~ x + g * h", {.where = "g != 'c' | h != 'v'"});
  for (const char* term : {"g[c]", "h[v]"}) EXPECT_TRUE(std::isnan(cell(found, term))) << term;
  for (const char* term : {"x", "g[b]"}) EXPECT_TRUE(std::isfinite(cell(found, term))) << term;
}

TEST(HardData, RawYearsCubedEqualCentredOnes) {
  const Data data = with("year", testing::Draws(5).whole(600, 1980, 2020));
  expect_same(effects(data, "y ~ year + I(year^2) + I(year^3)"), effects(data, "y ~ poly(year, 3)"),
              1e-6);
}

TEST(HardData, WildlyDifferentScalesChangeNoEffect) {
  expect_same(effects(Data(study), "y ~ I(x * 1e12) + I(z / 1e12)"),
              effects(Data(study), "y ~ x + z"));
}

TEST(HardData, AFarOutlierOnItsOwnSideCountsForNothing) {
  const std::vector<double> y = numbers_in(study, "y");
  for (const double distance : {1e3, 1e9, 1e15}) {
    std::vector<double> far = numbers_in(study, "x");
    far[0] = y[0] == 1 ? distance : -distance;
    const Data data = with("far", far);
    for (const char* model : {"logit", "probit"}) {
      expect_same(
          fit(data, "y ~ far + g", {.model = model}).coefficients(),
          fit(data, "y ~ far + g", {.where = "abs(far) < 100", .model = model}).coefficients(),
          1e-6);
    }
  }
}

TEST(HardData, AFarOutlierOnTheWrongSideSolvesTheProbitsScoreEquation) {
  const std::vector<double> y = numbers_in(study, "y");
  std::vector<double> far = numbers_in(study, "x");
  far[0] = y[0] == 1 ? -40 : 40;
  const double slope =
      cell(fit(with("far", far), "y ~ 0 + far", {.model = "probit"}).coefficients(), "far");
  double score = 0;
  for (std::size_t i = 0; i < y.size(); ++i) {
    const double toward = (y[i] == 1 ? 1 : -1) * far[i], t = slope * toward;
    score += toward * std::exp(-t * t / 2) / std::erfc(-t / std::sqrt(2));
  }
  EXPECT_NEAR(score, 0, 1e-8);
}

TEST(HardData, RareEventsAndHugeCountsGiveTheCrossProductRatio) {
  const Data data({Column::numbers("x", {0, 0, 1, 1}), Column::numbers("y", {1, 0, 1, 0}),
                   Column::numbers("n", {2, 1e12, 3, 1e9})});
  const Table found = fit(data, "y ~ x", {.frequency = "n"}).coefficients();
  EXPECT_NEAR(cell(found, "x"), std::log(1'500), 1e-9);
  EXPECT_NEAR(cell(found, "x", "std_error"), std::sqrt((1 / 2.0) + (1 / 3.0)), 1e-8);
}

TEST(HardData, HugeWeightsChangeNothingAndZeroWeightsLeaveRowsOut) {
  expect_same(effects(Data(study), "y ~ x + g", {.weights = "I(w * d * 1e15)"}),
              effects(Data(study), "y ~ x + g", {.where = "d == 1", .weights = "w"}));
}

TEST(HardData, ALevelThatVanishesWithMissingRowsIsNoReference) {
  expect_same(fit(Data(study), "y ~ g + ifelse(g == 'a', NA, x)").coefficients(),
              fit(Data(study), "y ~ g + x", {.where = "g != 'a'"}).coefficients());
}

TEST(HardData, AnInfiniteValueIsNamedWithItsRow) {
  std::vector<double> values = numbers_in(study, "x");
  values[11] = INFINITY;
  EXPECT_THAT(testing::message_of<DataError>([&] { fit(with("ratio", values), "y ~ ratio"); }),
              HasSubstr("'ratio' is infinite in row 12"));
}

}  // namespace
}  // namespace logitude
