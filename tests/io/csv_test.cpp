#include <gmock/gmock.h>

#include "io/files.hpp"

namespace logitude::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

const ColumnRequest y_x_g{.names = {"y", "x", "g"}};

TEST(Csv, EveryWayOfSavingATableGivesTheSameColumns) {
  for (const std::string text : {
           "y,x,g\n1,1.5,a b\n0,-2000,\n",
           "y,x,g\r\n1,1.5,a b\r\n0,-2e3,NA",
           "y,x,g\r1,1.5,a b\r0,-2000,\r\x1a",
           "\ufeffy\tx\tg\n1\t1.5\ta b\n0\t-2000\t\n",
           "sep=;\ny;x;g\n1;1,5;a b\n0;-2.000;\n",
           "g|x|y\na b|+1.5|1\n|-2 000|0\n",
           "\"y\",\"x\",\"g\"\n\"1\",\"1,5\",\"a b\"\n\"\",\"\",\"\"\n\"0\",\"-2000\",\"\"\n",
           "A \"study of y, x\n\"Unclosed\n\n,,\ny,x,g\n\n1,1.5,a b\n , ,\n0,\"-2,000\",\n\n\n",
           " Y , x , \"G\" \n 1 , 1.5 , \"a b\" \n 0 , -2000 ,  \n",
           ",y,,x,g,,\n,1,,1.5,a b,,\n,0,,-2000,,,\n",
           "y,x,g\n1,1.5,a b,\n0,-2000,,\n",
           "y,x,g,\n1,1.5,a b\n0,-2000,\n",
           "y,note,x,g,note\n1,\"two\nlines, \"\"quoted\"\"\",1.5,a b,5\" nail\n0,\xe9,-2000,,\n",
       }) {
    EXPECT_EQ(cells(load(text, y_x_g)), "y: 1 0; x: 1.5 -2000; g: 'a b' _") << text;
  }
}

TEST(Csv, ADotTakesEveryNamedColumn) {
  EXPECT_EQ(cells(load("y\n;a;y;b\n1;2;0;\"\"\"q\"\"\"\n", {.names = {"y"}, .all_others = true})),
            "y: 0; a: 2; b: '\"q\"'");
}

TEST(Csv, RaggedAndTruncatedFilesAreRefusedWithTheLine) {
  EXPECT_THAT(refusal("y,x,g\r\n1,2,a\r\n\r\n0,3\r\n1,4,b\r\n", y_x_g),
              HasSubstr("line 4 (row 2) has 2 cells, but the header has 3"));
  EXPECT_THAT(refusal("y,x,g\n1,2,a\n0,3,5,\n", y_x_g), HasSubstr("line 3 (row 2) has 4 cells"));
  EXPECT_THAT(refusal("y,x,g\n7,1,2,a\n", y_x_g), HasSubstr("line 2 (row 1) has 4 cells"));
  EXPECT_THAT(refusal("y,x,g\n1,2,a\n0,3", y_x_g), HasSubstr("truncated"));
  EXPECT_THAT(refusal("y,x,g\n1,2,\"a\n0,3,b\n", y_x_g),
              AllOf(HasSubstr("line 2"), HasSubstr("never closed")));
  EXPECT_THAT(refusal("y,x,g\n1,2,\"a\n0,3,b\n1,4,\"c\"\n", y_x_g), HasSubstr("line 2"));
  EXPECT_THAT(refusal("\n \n", y_x_g), HasSubstr("empty"));
}

TEST(Csv, ARowOfTotalsIsNotCountedAsData) {
  const ColumnRequest n{.names = {"n"}};
  EXPECT_THAT(refusal(",site,n\n,a,2\n,b,3\n,TOTAL:,5\n\n", n), HasSubstr("line 4 holds totals"));
  EXPECT_EQ(cells(load("knee,n\ntotal,2\npartial,3\ntotal,5\n", n)), "n: 2 3 5");
}

TEST(Csv, AValueIsNotTakenForTheHeader) {
  EXPECT_THAT(refusal("smokes,age\nn,30\ny,41\nn,52\n", {.names = {"y"}, .all_others = true}),
              HasSubstr("no column 'y'"));
}

TEST(Csv, AStrayWordIsCitedWithItsLine) {
  EXPECT_THAT(refusal("Title\ny,x,g\n1,2,\"a\nb\"\n0,3,b\n1,oops,c\n", y_x_g),
              HasSubstr("'oops' in row 3 (line 6)"));
}

TEST(Csv, AMisspeltNameIsFoundInTheHeaderBelowATitle) {
  EXPECT_THAT(refusal("Wave 2, draft\ny;income\n1;2\n", {.names = {"y", "incme"}}),
              HasSubstr("Did you mean 'income'?"));
}

TEST(Csv, OtherColumnsSettleTheDecimalMarkOrNothingDoes) {
  const ColumnRequest x{.names = {"x"}};
  EXPECT_EQ(cells(load("x;z;w\n1.234;0,5;2,25\n", x)), "x: 1234");
  EXPECT_EQ(cells(load("x;z;w\n1.234;0.5;2.25\n", x)), "x: 1.234");
  EXPECT_EQ(cells(load("x,z\n1.234,5\n", x)), "x: 1.234");
  EXPECT_THAT(refusal("x;z\n1.234;5\n", x), HasSubstr("could be 1.234 or 1234"));
  EXPECT_THAT(refusal("x\tz\n1,234\t5\n", x), HasSubstr("--decimal comma"));
  EXPECT_EQ(cells(load("x;z\n1.234;5\n", x, {.decimal = DecimalMark::comma})), "x: 1234");
  EXPECT_EQ(cells(load("x,z\n1,5\n", x, {.decimal = DecimalMark::comma})), "x: 1");
}

TEST(Csv, IdentifiersKeepEveryDigit) {
  const ColumnRequest ids{.names = {"a", "b", "c"}, .identifiers = {"a", "b", "c"}};
  EXPECT_EQ(cells(load("a,b,c\n7,9007199254740992,6\n007,9007199254740993,-4\n", ids)),
            "a: '7' '007'; b: '9007199254740992' '9007199254740993'; c: 6 -4");
}

TEST(Csv, OtherEncodingsAreReadOnlyWhenNamed) {
  const std::string latin = "y,x,g\n1,2,caf\xe9\n";
  EXPECT_THAT(refusal(latin, y_x_g), AllOf(HasSubstr("line 2"), HasSubstr("--encoding")));
  EXPECT_EQ(cells(load(latin, y_x_g, {.encoding = "latin1"})[2]), "'café'");
  const std::string wide(
      "\xff\xfey\0\n\0"
      "1\0",
      8);
  EXPECT_THAT(refusal(wide, {.names = {"y"}}), HasSubstr("--encoding UTF-16"));
  EXPECT_EQ(cells(load(wide, {.names = {"y"}}, {.encoding = "UTF-16"})), "y: 1");
  EXPECT_THROW(load(latin, y_x_g, {.encoding = "runes"}), RequestError);
}

TEST(Csv, PiecesJoinUpWhateverIsQuotedAndHoweverManyThreadsRead) {
  // Nearly every line end is within quotes, and what follows it looks like a row.
  constexpr int rows = 40'000;
  std::string text = "x,note,g\n";
  for (int i = 0; i < rows; ++i) {
    text += std::to_string(i) + ",\"";
    for (int line = 0; line < i % 23; ++line) text += "\nword,b,c";
    text += i + 1 < rows ? "\",0" + std::to_string(i % 3) + "\n" : "\",last\n";
  }
  for (const unsigned threads : {1, 3}) {
    const auto columns = load(text, {.names = {"x", "g"}, .identifiers = {"g"}}, {}, {threads});
    ASSERT_GT(columns[0].chunks.size(), 3U);
    const auto x = values_of(columns[0]), g = values_of(columns[1]);
    ASSERT_EQ(std::ssize(x), rows);
    EXPECT_THAT(columns[1].field.levels, ::testing::ElementsAre("00", "01", "02", "last"));
    for (int i = 0; i + 1 < rows; ++i) ASSERT_TRUE(x[i] == i && g[i] == i % 3) << i;
  }
}

TEST(Csv, AWordInTheLastRowChangesTheWholeColumn) {
  std::string text = "id,x\n";
  for (int i = 0; i < 300'000; ++i) text += "12,0.25\n";
  text += "A7,?\n";
  const auto id = load(text, {.names = {"id"}, .identifiers = {"id"}})[0];
  EXPECT_THAT(id.field.levels, ::testing::ElementsAre("12", "A7"));
  EXPECT_THAT(refusal(text, {.names = {"x"}}), HasSubstr("'?' in row 300001 (line 300002)"));
  EXPECT_TRUE(std::isnan(values_of(load(text, {.names = {"x"}}, {.na = {"?"}})[0]).back()));
}

}  // namespace
}  // namespace logitude::testing
