#include "logitude/data.hpp"

#include <atomic>
#include <thread>

#include <gmock/gmock.h>

#include "support/cells.hpp"
#include "support/errors.hpp"

namespace logitude::testing {
namespace {

using ::testing::HasSubstr;

/// One row, in which each column holds its position.
Data named(const std::vector<std::string>& names) {
  std::vector<Column> columns;
  for (const auto& name : names) {
    columns.push_back(Column::numbers(name, {static_cast<double>(columns.size())}));
  }
  return Data(columns);
}

std::string refusal(const Data& data, const ColumnRequest& request) {
  return message_of<DataError>([&] { std::ignore = data.load(request); });
}

class CountingSource : public Source {
 public:
  [[nodiscard]] Extract read(const ColumnRequest& request, const DataOptions& /*options*/,
                             const Resources& /*resources*/) const override {
    ++reads;
    Extract extract;
    for (const auto& name : request.names) extract.columns.push_back(Column::text(name, {"01"}));
    return extract;
  }
  mutable std::atomic<int> reads = 0;
};

TEST(Data, ColumnsComeAsRequestedAndThenTheOthers) {
  const Data data = named({"", "a", "y", " b ", "__index_level_0__"});
  EXPECT_EQ(cells(data.load({.names = {"y", "a", "y"}})), "y: 2; a: 1; y: 2");
  EXPECT_EQ(cells(data.load({.names = {"y"}, .all_others = true})), "y: 2; a: 1; b: 3");
}

TEST(Data, ANameMayDifferInCaseAndPaddingIfOnlyOneColumnFits) {
  const Data data = named({"\u00a0ÂGE ", "x", "X", "Id", "ID", "z", "z"});
  EXPECT_EQ(cells(data.load({.names = {"âge", "X", "x"}})), "âge: 0; X: 2; x: 1");
  EXPECT_THAT(refusal(data, {.names = {"id"}}), HasSubstr("columns 4 ('Id') and 5 ('ID')"));
  EXPECT_THAT(refusal(data, {.names = {"z"}}), HasSubstr("columns 6 ('z') and 7 ('z')"));
  EXPECT_THAT(refusal(data, {.names = {"âge", "Âge"}}), HasSubstr("are the same column"));
}

TEST(Data, AnUnknownNameGetsTheNearestOrTheList) {
  const Data data = named({"income", "age"});
  EXPECT_THAT(refusal(data, {.names = {"incom"}}), HasSubstr("Did you mean 'income'?"));
  EXPECT_THAT(refusal(data, {.names = {"weight"}}), HasSubstr("They have income and age."));
}

TEST(Data, ColumnsOfDifferentLengthsAreRefused) {
  EXPECT_THAT(message_of<DataError>(
                  [] { Data({Column::numbers("a", {1, 2}), Column::numbers("b", {1})}); }),
              HasSubstr("'b' has 1 row, but 'a' has 2"));
}

TEST(Data, NumbersAreNotCopied) {
  const Column column = Column::numbers("x", {1, -9});
  const Data data({column}, {.na = {"-9"}});
  EXPECT_EQ(data.load({.names = {"x"}})[0].chunks[0].values, column.chunks[0].values);
  EXPECT_EQ(cells(column), "1 -9");
}

TEST(Data, AskingAgainReadsNothingFromAnyThread) {
  const auto source = std::make_shared<CountingSource>();
  const Data data(source);
  {
    std::vector<std::jthread> threads;
    for (int i = 0; i < 4; ++i) {
      threads.emplace_back([data] { std::ignore = data.load({.names = {"a", "b"}}); });
    }
  }
  EXPECT_EQ(cells(data.load({.names = {"b"}})), "b: 1");
  EXPECT_EQ(source->reads, 1);
  EXPECT_EQ(cells(data.load({.names = {"b"}, .identifiers = {"b"}})), "b: '01'");
}

}  // namespace
}  // namespace logitude::testing
