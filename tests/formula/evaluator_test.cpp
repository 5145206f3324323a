#include "formula/evaluator.hpp"

#include <cmath>
#include <numbers>

#include "formula/matchers.hpp"
#include "formula/rows.hpp"

namespace logitude {
namespace {

using testing::are;
using ::testing::ElementsAre;
using testing::parsed;
using testing::Rows;

TEST(Evaluator, ArithmeticAndFunctionsPassMissingValuesOn) {
  Rows rows(testing::mixed_columns());
  const double ln2 = std::numbers::ln2;
  for (const auto& [text, expected] : std::vector<std::pair<const char*, std::vector<double>>>{
           {"-x + 2 * z - x / z", {2.5, 3, -2, missing}},
           {"z^3", {8, 64, -1, missing}},
           {"z^-2", {0.25, 0.0625, 1, missing}},
           {"z^0", {1, 1, 1, missing}},
           {"x^1.5", {1, 8, 27, missing}},
           {"sqrt(x)", {1, 2, 3, missing}},
           {"log(z)", {ln2, 2 * ln2, missing, missing}},
           {"log(z, base = 2) - log2(z)", {0, 0, missing, missing}},
           {"log10(10^x) + exp(log1p(x))", {3, 9, 19, missing}},
           {"abs(z) * sign(z)", {2, 4, -1, missing}},
           {"pmin(3, x, z)", {1, 3, -1, missing}},
           {"pmax(z, 3)", {3, 4, 3, missing}},
           {"floor(z / 3) + 10 * ceiling(z / 3)", {10, 21, -1, missing}},
           {"round(x / 2)", {0, 2, 4, missing}},
           {"round(x / 3, 1)", {0.3, 1.3, 3, missing}},
           {"round(x * 7, -1)", {10, 30, 60, missing}},
           {"ifelse(x > 2, z, 0)", {0, 4, -1, missing}},
           {"is.na(x) + is.na(g)", {0, 0, 0, 2}},
           {"x %in% c(9, 1)", {1, 0, 1, missing}},
           {"x %in% 2:200", {0, 1, 1, missing}},
           {"x <= z", {1, 1, 0, missing}},
           {"x != z", {1, 0, 1, missing}}}) {
    EXPECT_THAT(rows.values(text), are(expected)) << text;
  }
  EXPECT_EQ(rows.values("log(x - 1)")[0], -infinity);
}

TEST(Evaluator, LogicHasThreeValues) {
  const double na = missing;
  Rows rows({Column::numbers("a", {0, 0, 0, 1, 1, 1, na, na, na}),
             Column::numbers("b", {0, 1, na, 0, 1, na, 0, 1, na})});
  EXPECT_THAT(rows.values("a & b"), are({0, 0, 0, 0, 1, na, 0, na, na}));
  EXPECT_THAT(rows.values("a | b"), are({0, 1, na, 1, 1, 1, na, 1, na}));
  EXPECT_THAT(rows.values("!b"), are({1, 0, na, 1, 0, na, 1, 0, na}));
}

TEST(Evaluator, CutIsMissingOutsideItsBreaks) {
  Rows rows(testing::mixed_columns());
  EXPECT_THAT(rows.values("cut(x, c(1, 4, 9))"), are({missing, 0, 1, missing}));
  EXPECT_THAT(rows.values("cut(x, c(1, 4, 9), right = FALSE)"), are({0, 1, missing, missing}));
  EXPECT_THAT(rows.values("cut(x, c(1, 4, 9), include.lowest = TRUE)"), are({0, 0, 1, missing}));
  EXPECT_THAT(rows.values("cut(x, c(1, 4, 9), include.lowest = TRUE, right = FALSE)"),
              are({0, 1, 1, missing}));
}

TEST(Evaluator, TextComparesByItsLettersNotItsPositions) {
  Rows rows(testing::mixed_columns());
  EXPECT_THAT(rows.values("g == h"), are({0, 1, 0, missing}));
  EXPECT_THAT(rows.values("'c' != g"), are({1, 1, 0, missing}));
  EXPECT_THAT(rows.values("h %in% c('a', 'd')"), are({0, 1, 1, missing}));
}

TEST(Evaluator, ALevelThatTheSchemaLacksIsNeverEqual) {
  Rows rows(testing::mixed_columns());
  EXPECT_THAT(rows.values(parsed("g == 'e'")), are({0, 0, 0, missing}));
  EXPECT_THAT(rows.values(parsed("'e' != g")), are({1, 1, 1, missing}));
  EXPECT_THAT(rows.values(parsed("g %in% c('e', 'a')")), are({0, 1, 0, missing}));
}

TEST(Evaluator, TextBranchesShareOneListOfLevels) {
  Rows rows(testing::mixed_columns());
  const Expression recoded = rows.resolved("ifelse(x < 2, 'other', ifelse(x < 5, g, h))");
  EXPECT_THAT(field_of(recoded, rows.schema()).levels, ElementsAre("other", "b", "a", "c", "d"));
  EXPECT_THAT(rows.values(recoded), are({0, 2, 4, missing}));
  EXPECT_THAT(rows.values("ifelse(g == 'a', NA, g) == 'c'"), are({0, missing, 1, missing}));
}

TEST(Evaluator, EqualExpressionsShareASlotAndColumnsAreNotCopied) {
  Rows rows(testing::mixed_columns());
  Evaluator evaluator(rows.schema());
  EXPECT_EQ(evaluator.add(parsed("log(x + 1)")), evaluator.add(parsed("log(x + 1)")));
  EXPECT_NE(evaluator.add(parsed("log(x + 1)")), evaluator.add(parsed("log(x + 2)")));
  const Evaluator::Slot z = evaluator.add(parsed("z"));
  evaluator.start(rows);
  EXPECT_EQ(evaluator.values(z), rows.column(1));
}

TEST(Evaluator, BlocksMayShrinkAndGrow) {
  const Schema schema{{.name = "x"}};
  Evaluator evaluator(schema);
  const Evaluator::Slot slot = evaluator.add(parsed("3 * x + 1"));
  for (const std::size_t size : {5, 2, 0, 700}) {
    Rows rows({Column::numbers("x", std::vector<double>(size, size))});
    evaluator.start(rows);
    const double* values = evaluator.values(slot);
    EXPECT_EQ(std::vector(values, values + size), std::vector<double>(size, (3 * size) + 1));
  }
}

}  // namespace
}  // namespace logitude
