#include "base/message.hpp"

#include <vector>

#include <gtest/gtest.h>

namespace logitude {
namespace {

TEST(Message, EachInterfaceSpellsAnOptionItsOwnWay) {
  const Message message =
      say("Use {} or {}.", option("letter-case", "merge"), option("event", "2"));
  EXPECT_EQ(message.spelled(Dialect::command), "Use --letter-case merge or --event 2.");
  EXPECT_EQ(message.spelled(Dialect::python), R"(Use letter_case="merge" or event=2.)");
  EXPECT_EQ(message.spelled(Dialect::cpp), R"(Use .letter_case = "merge" or .event = 2.)");
}

TEST(Message, AValueThatAShellWouldSplitIsQuoted) {
  EXPECT_EQ(Message(option("where", "x > 0")).spelled(Dialect::command), R"(--where "x > 0")");
}

TEST(Message, LongListsAreCut) {
  const std::vector<std::string> items{"a", "b", "c", "d"};
  EXPECT_EQ(listed(items, "or"), "a, b, c or d");
  EXPECT_EQ(listed(items, "and", 2), "a, b and 2 more");
}

TEST(Message, CountsHaveSeparatorsAndPlurals) {
  EXPECT_EQ(counted(1, "row"), "1 row");
  EXPECT_EQ(counted(1234567, "row"), "1,234,567 rows");
  EXPECT_EQ(counted(100, "stratum", "strata"), "100 strata");
}

TEST(Message, OnlyNearNamesAreSuggested) {
  const std::vector<std::string> names{"age", "income"};
  EXPECT_EQ(suggestion("inocme", names), " Did you mean 'income'?");
  EXPECT_EQ(suggestion("region", names), "");
}

}  // namespace
}  // namespace logitude
