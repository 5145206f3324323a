#include <cmath>
#include <functional>

#include <gmock/gmock.h>

#include "support/draws.hpp"
#include "support/errors.hpp"
#include "support/study.hpp"

namespace logitude {
namespace {

using ::testing::AllOf;
using testing::cell;
using ::testing::HasSubstr;
using ::testing::Not;
using testing::numbers_in;

/// The study, with its outcome overruled by `rule(row, outcome)`.
std::vector<Column> overruled(std::vector<Column> columns,
                              const std::function<double(std::size_t, double)>& rule) {
  std::vector<double> y = numbers_in(columns, "y");
  for (std::size_t i = 0; i < y.size(); ++i) y[i] = rule(i, y[i]);
  columns[0] = Column::numbers("y", y);
  return columns;
}

std::string refusal(const std::vector<Column>& columns, const std::string& formula,
                    const FitOptions& options = {}) {
  return testing::message_of<NoAnswerError>([&] { fit(Data(columns), formula, options); });
}

class Separation : public ::testing::Test {
 protected:
  bool is(const std::string& name, const std::string& level, std::size_t row) const {
    const auto& column = *std::ranges::find(study, name, [](auto& one) { return one.field.name; });
    return column.field.levels[static_cast<std::size_t>(numbers_in(study, name)[row])] == level;
  }
  std::vector<Column> without_events_at(const std::string& level) const {
    return overruled(study, [&](std::size_t i, double y) { return is("g", level, i) ? 0 : y; });
  }

  const std::vector<Column> study = testing::study(400);
  const std::vector<double> x = numbers_in(study, "x");
  const std::vector<double> z = numbers_in(study, "z");
  const std::vector<double> d = numbers_in(study, "d");
};

TEST_F(Separation, ByAnIdentifierPointsToTheModelsForGroups) {
  EXPECT_THAT(refusal(study, "y ~ x + factor(family)"),
              HasSubstr("--model clogit with --group family"));
  EXPECT_THAT(refusal(without_events_at("b"), "y ~ x + g"), Not(HasSubstr("clogit")));
}

TEST_F(Separation, OffersNoDroppingWhereAPrevalenceForbidsIt) {
  EXPECT_THAT(refusal(without_events_at("b"), "y ~ g", {.case_control = true, .prevalence = 0.1}),
              AllOf(HasSubstr("--firth"), Not(HasSubstr("--drop-separated"))));
}

TEST_F(Separation, ByOneNumberNamesItAlone) {
  const auto data = overruled(study, [&](std::size_t i, double) { return x[i] > 0.3; });
  for (const char* model : {"logit", "probit"}) {
    EXPECT_THAT(refusal(data, "y ~ size + x + z + g", {.model = model}),
                AllOf(HasSubstr("always occurs where x is 0.3"), HasSubstr("every row"),
                      HasSubstr("--firth"), Not(HasSubstr("size"))));
  }
  EXPECT_THAT(refusal(data, "y ~ x + z", {.drop_separated = true}), HasSubstr("nothing to fit"));
}

TEST_F(Separation, ByACombinationNamesItsVariables) {
  const auto data = overruled(study, [&](std::size_t i, double) { return x[i] > 2 * z[i]; });
  EXPECT_THAT(refusal(data, "y ~ x + size + z + g"),
              HasSubstr("a combination of x and z predicts the outcome perfectly in 400 rows"));
}

TEST_F(Separation, ByALevelNamesItEvenIfItIsTheReference) {
  for (const std::string level : {"a", "c"}) {
    EXPECT_THAT(refusal(without_events_at(level), "y ~ x + g + z"),
                HasSubstr(": the event never occurs where g is " + level + " ("));
  }
}

TEST_F(Separation, ByACellNamesBothLevels) {
  const auto data = overruled(
      study, [&](std::size_t i, double y) { return is("g", "b", i) && is("h", "u", i) ? 1 : y; });
  EXPECT_THAT(refusal(data, "y ~ x + g * h"), HasSubstr("always occurs where g is b and h is u"));
  EXPECT_NO_THROW(fit(Data(data), "y ~ x + g + h"));
}

TEST_F(Separation, ByIndependentCausesNamesThemAll) {
  const auto data = overruled(
      study, [&](std::size_t i, double y) { return d[i] == 1 || is("g", "c", i) ? 1 : y; });
  EXPECT_THAT(refusal(data, "y ~ x + d + g"), AllOf(HasSubstr("d is 1"), HasSubstr("g is c")));
}

TEST_F(Separation, IsFoundAmongRawPowersOfAYear) {
  std::vector<double> year = testing::Draws(2).whole(400, 1990, 2010);
  auto data = overruled(study, [&](std::size_t i, double y) {
    return year[i] == 2000 ? y : (year[i] > 2000 ? 1 : 0);
  });
  data.push_back(Column::numbers("year", year));
  EXPECT_THAT(refusal(data, "y ~ x + year + I(year^2) + I(year^3)"),
              HasSubstr("always occurs where year is 2001 or more"));
}

TEST_F(Separation, IsFoundBesideAnOutlier) {
  auto data = without_events_at("c");
  std::vector<double> far = x;
  far[7] = 1e9;
  data.push_back(Column::numbers("far", far));
  EXPECT_THAT(refusal(data, "y ~ far + g"), HasSubstr(": the event never occurs where g is c ("));
}

TEST_F(Separation, IsFoundInTheMainIndexOfAModelWithSigma) {
  const auto data = without_events_at("c");
  EXPECT_THAT(refusal(data, "y ~ x + g", {.sigma = "d"}), HasSubstr("never occurs where g is c"));
  testing::expect_same(
      fit(Data(data), "y ~ x + g", {.sigma = "d", .drop_separated = true}).coefficients(),
      fit(Data(data), "y ~ x + g", {.where = "g != 'c'", .sigma = "d"}).coefficients());
}

TEST_F(Separation, IsFoundBesideARandomIntercept) {
  const auto data = without_events_at("c");
  const std::string formula = "y ~ x + g + (1 | family)";
  EXPECT_THAT(refusal(data, formula), HasSubstr("never occurs where g is c"));
  testing::expect_same(fit(Data(data), formula, {.drop_separated = true}).odds_ratios(),
                       fit(Data(data), formula, {.where = "g != 'c'"}).odds_ratios());
}

TEST(ManyRows, OneSeparatedRowIsFound) {
  auto data = testing::study(100'000);
  std::vector<double> rare(100'000);
  rare[77'777] = 1;
  data.push_back(Column::numbers("rare", rare));
  EXPECT_THAT(refusal(data, "y ~ x + z + g + rare"), HasSubstr("where rare is 1 (1 row)"));
}

TEST(Overlap, OfOnePairOfRowsGivesALargeFiniteEstimate) {
  std::vector<double> x{-1e-5, 1e-5}, y{1, 0};
  for (int k = 1; k <= 50; ++k) {
    x.insert(x.end(), {-k / 1e3, k / 1e3});
    y.insert(y.end(), {0, 1});
  }
  const double slope = cell(
      fit(Data({Column::numbers("x", x), Column::numbers("y", y)}), "y ~ x").coefficients(), "x");
  // By symmetry the intercept is 0, and the slope solves one score equation.
  double score = 0;
  for (std::size_t i = 0; i < x.size(); ++i)
    score += x[i] * (y[i] - 1 / (1 + std::exp(-slope * x[i])));
  EXPECT_GT(slope, 5'000);
  EXPECT_NEAR(score, 0, 1e-15);
}

TEST_F(Separation, DroppingEqualsLeavingTheRowsOut) {
  const Data data(without_events_at("a"));
  const Result dropped = fit(data, "y ~ x + g", {.drop_separated = true}).overview();
  const Result left_out = fit(data, "y ~ x + g", {.where = "g != 'a'"}).overview();
  testing::expect_same(dropped["effects"], left_out["effects"]);
  EXPECT_EQ(dropped.summary["n"] + dropped.summary["separated_rows"], 400);
  EXPECT_TRUE(testing::has_note(dropped, "separation"));
}

TEST_F(Separation, DroppingLetsAFactorVanishAndStillCountsMissingRows) {
  auto columns = overruled(study, [&](std::size_t i, double y) { return is("h", "v", i) ? 1 : y; });
  std::vector<double> gappy = x;
  gappy[0] = gappy[1] = gappy[2] = NAN;
  columns.push_back(Column::numbers("gappy", gappy));
  const Data data(columns);
  const Result dropped = fit(data, "y ~ gappy * h", {.drop_separated = true}).overview();
  testing::expect_same(dropped["effects"],
                       fit(data, "y ~ gappy", {.where = "h == 'u'"}).effects()["effects"]);
  EXPECT_THAT(dropped.notes[0].message.unspelled(), HasSubstr("3 of 400 rows"));
  EXPECT_THAT(dropped.notes[1].message.unspelled(), HasSubstr("h[v] and gappy:h[v]"));
}

TEST(Counts, AreSeparatedOnlyWhereOneOfThemIsZero) {
  const Data data({Column::text("g", {"a", "b", "c"}), Column::numbers("yes", {3, 0, 5}),
                   Column::numbers("no", {4, 9, 1})});
  const Model model = fit(data, "cbind(yes, no) ~ g", {.drop_separated = true});
  EXPECT_NEAR(cell(model.coefficients(), "g[c]"), std::log(5.0 * 4 / 3), 1e-10);
}

TEST_F(Separation, DoesNotTroubleLeastSquares) {
  const Data data(without_events_at("c"));
  EXPECT_NO_THROW(fit(data, "y ~ g", {.model = "lpm"}));
  EXPECT_THROW(fit(data, "y ~ g", {.model = "lpm", .drop_separated = true}), RequestError);
}

}  // namespace
}  // namespace logitude
