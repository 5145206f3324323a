#include "logitude/table.hpp"

#include <array>
#include <cmath>

#include <gmock/gmock.h>

#include "logitude/result.hpp"
#include "support/errors.hpp"

namespace logitude {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;
using testing::message_of;
using Group = Table::Series::Group;

Table two_effects() {
  Table table("effects");
  table.add_row("age", {.by = {{"g", "a"}}}).set("estimate", 0.5);
  table.add_row("female", {.by = {{"g", "b"}}, .at = {{"age", 30.0}}}).set("estimate", 0.25);
  return table;
}

TEST(Table, TakesGroupsAndGivenValuesFromTheEstimand) {
  const Table table = two_effects();
  EXPECT_EQ((*table.find("g", Group::by))[1], Value("b"));
  EXPECT_THAT(table.find("age", Group::at)->values, ElementsAre(IsNan(), 30));
  EXPECT_EQ(table.number(table.row_of("female"), "estimate"), 0.25);
}

TEST(Table, RowsWithoutATermHaveNoTermColumn) {
  Table table("predictions");
  table.add_rows(2, "", {}).set_each("row", std::array{7.0, 9.0}.data());
  EXPECT_EQ(table.find("term"), nullptr);
  EXPECT_THAT(table["row"], ElementsAre(7, 9));
}

TEST(Table, AColumnWithAnyTextHoldsItsNumbersAsText) {
  Table table;
  table.add_row("").set("level", 4.0);
  table.add_row("").set("level", "high");
  table.add_row("").set("level", 0.5);
  EXPECT_EQ(table.text(0, "level") + table.text(1, "level") + table.text(2, "level"), "4high0.5");
}

TEST(Table, AppendingMatchesColumnsAndLabelsByName) {
  Table table("effects");
  table.add_row("female").set("df", 2.0);
  table.append(two_effects());
  EXPECT_EQ(table.text(1, "term"), "age");
  EXPECT_EQ(table.text(2, "term"), "female");
  EXPECT_THAT(table["df"], ElementsAre(2, IsNan(), IsNan()));
  EXPECT_THAT(table["estimate"], ElementsAre(IsNan(), 0.5, 0.25));
  EXPECT_EQ(table.estimand(2), two_effects().estimand(1));
}

TEST(Table, SelectedRowsKeepTheirEstimandsAndOnlyTheirLabels) {
  const Table chosen = two_effects().select({1, 1});
  EXPECT_THAT(chosen.find("term")->labels, ElementsAre("female"));
  EXPECT_THAT(chosen["estimate"], ElementsAre(0.25, 0.25));
  EXPECT_EQ(chosen.estimand(1), two_effects().estimand(1));
}

TEST(Table, AnUnknownNameIsRefusedWithTheChoices) {
  const Result result{.tables = {two_effects()}};
  EXPECT_THAT(message_of<RequestError>([&] { (void)result["efects"]; }),
              HasSubstr("Did you mean 'effects'?"));
  EXPECT_THAT(message_of<RequestError>([&] { (void)result["effects"].row_of("sex"); }),
              HasSubstr("age and female"));
  EXPECT_THAT(message_of<RequestError>([&] { (void)result["effects"]["se"]; }),
              HasSubstr("term, g, estimate and age"));
}

TEST(Summary, SettingAnEntryAgainKeepsItsPlace) {
  Summary summary;
  summary.set("n", 1);
  summary.set("events", 2);
  summary.set("n", 3);
  EXPECT_EQ(summary.entries().front().value, 3);
  EXPECT_TRUE(std::isnan(summary["auc"]));
}

}  // namespace
}  // namespace logitude
