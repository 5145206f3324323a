#include <cmath>

#include <gmock/gmock.h>

#include "support/errors.hpp"
#include "support/study.hpp"

namespace logitude::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;

/// A saturated model, whose predictions are 1/4, 1/2 and 3/4 for the three values of `g`.
Model quarters(Column g, FitOptions options = {}, const std::string& formula = "y ~ g") {
  options.frequency = "n";
  return fit(Data({std::move(g), Column::numbers("y", {0, 1, 0, 1, 0, 1}),
                   Column::numbers("n", {30, 10, 20, 20, 10, 30}),
                   Column::numbers("site", {1, 2, 3, 4, 5, 6})}),
             formula, options);
}

Column letters() { return Column::text("g", {"a", "a", "b", "b", "c", "c"}); }

Column labelled(std::vector<double> codes, std::vector<ValueLabel> labels) {
  Column column = Column::numbers("g", std::move(codes));
  column.field.value_labels = std::move(labels);
  return column;
}

Data only(const Column& column) { return Data(std::vector{column}); }

std::vector<double> estimates(const Result& result) { return result["predictions"]["estimate"]; }

std::vector<double> predictions(const Model& model, const Column& g) {
  return estimates(model.on(only(g)).predict({.rows = true}));
}

auto are(const std::vector<double>& expected) { return Pointwise(DoubleNear(1e-9), expected); }

std::string refusal(const Model& model, const Column& g) {
  return message_of<DataError>([&] { predictions(model, g); });
}

TEST(OtherRows, NeedOnlyThePredictorsInAnyOrderOfLevels) {
  const Model model = quarters(letters(), {.where = "site > 0", .cluster = "site"});
  EXPECT_THAT(predictions(model, Column::text("g", {"c", "a"})), are({0.75, 0.25}));
}

TEST(OtherRows, KeepTheirNumbersWhereSomeAreMissing) {
  const Data gaps({Column::text("g", {"c", "", "a"}), Column::numbers("n", {0, 1, NAN})});
  const Result result = quarters(letters()).on(gaps).predict({.rows = true});
  EXPECT_THAT(result["predictions"]["row"], ElementsAre(1, 3));
  EXPECT_TRUE(has_note(result, "missing"));
  const Model strict = quarters(letters()).on(gaps, {.missing = Missing::raise});
  EXPECT_THAT(message_of<DataError>([&] { (void)strict.predict(); }),
              HasSubstr("'g' is missing in row 2"));
}

TEST(OtherRows, AreWeightedAsTheFitWasIfTheyCanBe) {
  const Model model = quarters(letters());
  const Column g = Column::text("g", {"a", "c"});
  EXPECT_THAT(estimates(model.on(Data({g, Column::numbers("n", {1, 3})})).predict()), are({0.625}));
  const Data renamed({g, Column::numbers("count", {3, 1})});
  EXPECT_THAT(estimates(model.on(renamed, {.frequency = "count"}).predict()), are({0.375}));
  const Result unweighted = model.on(renamed).predict();
  EXPECT_THAT(estimates(unweighted), are({0.5}));
  EXPECT_TRUE(has_note(unweighted, "unweighted"));
  EXPECT_THAT(message_of<DataError>([&] { (void)model.on(renamed, {.weights = "n"}).predict(); }),
              HasSubstr("no column 'n'"));
}

TEST(OtherRows, WithAnUnseenLevelAreRefusedUnlessLeftOut) {
  const Column g = Column::text("g", {"a", "b", "d"});
  EXPECT_THAT(refusal(quarters(letters()), g),
              HasSubstr("'g' is 'd' in row 3, but the model was fitted only to a, b and c."));
  EXPECT_THAT(estimates(quarters(letters()).on(only(g), {.where = "g != 'd'"}).predict()),
              are({0.375}));
  const Model coded = quarters(Column::numbers("g", {1, 1, 2, 2, 5, 5}), {}, "y ~ factor(g)");
  EXPECT_THAT(refusal(coded, Column::numbers("g", {5, 3, 3})),
              HasSubstr("in 2 rows, first in row 2, but the model was fitted only to 1, 2 and 5"));
}

TEST(OtherRows, MayStoreTheSameLevelsInAnotherWay) {
  const Model worded = quarters(Column::text("g", {"low", "low", "2", "2", "high", "high"}));
  EXPECT_THAT(predictions(worded, Column::numbers("g", {2})), are({0.5}));
  EXPECT_THAT(predictions(worded, labelled({7}, {{7, "high"}})), are({0.75}));
  const Model coded = quarters(labelled({1, 1, 2, 2, 3, 3}, {{1, "a"}, {2, "b"}, {3, "c"}}));
  EXPECT_THAT(predictions(coded, Column::text("g", {"c", "b"})), are({0.75, 0.5}));
  EXPECT_THAT(predictions(coded, Column::numbers("g", {1})), are({0.25}));
  EXPECT_THAT(refusal(coded, labelled({1}, {{1, "c"}})), HasSubstr("codes 'c' as 1, but as 3"));
}

TEST(OtherRows, WithAColumnOfTheWrongKindAreRefused) {
  const Model linear = quarters(Column::numbers("g", {1, 1, 2, 2, 3, 3}));
  EXPECT_THAT(refusal(linear, Column::text("g", {"low"})),
              HasSubstr("'g' holds text, such as 'low', but held numbers"));
  EXPECT_THAT(refusal(linear, Column::text("g", {"2020-03-01"})), HasSubstr("holds dates"));
  EXPECT_THAT(refusal(quarters(letters()), Column::numbers("g", {1})),
              HasSubstr("holds numbers, but held text"));
}

TEST(OtherRows, BeyondTheFitGetANoteAndBeyondAFunctionAnError) {
  const Model model = quarters(Column::numbers("g", {1, 1, 2, 2, 4, 4}), {}, "y ~ log2(g)");
  const Result far = model.on(only(Column::numbers("g", {8}))).predict();
  EXPECT_THAT(estimates(far), are({0.9}));
  EXPECT_TRUE(has_note(far, "extrapolation"));
  EXPECT_THAT(refusal(model, Column::numbers("g", {1, -9})), HasSubstr("in row 2, where g is -9"));
}

TEST(OtherRows, ThatWouldFallInNoGroupAreRefused) {
  const Model model = quarters(Column::numbers("g", {0, 0, 0, 1, 1, 1}));
  const Data third = only(Column::numbers("g", {0, 0.5, 1}));
  EXPECT_THAT(message_of<DataError>([&] { (void)model.on(third).predict({.by = {"g"}}); }),
              HasSubstr("'g' is '0.5' in row 2"));
}

TEST(OtherRows, AreCountedForAModelWithoutPredictors) {
  EXPECT_THAT(predictions(quarters(letters(), {}, "y ~ 1"), Column::numbers("other", {1, 2})),
              are({0.5, 0.5}));
}

}  // namespace
}  // namespace logitude::testing
