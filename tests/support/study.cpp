#include "support/study.hpp"

#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "data/column_reader.hpp"
#include "support/draws.hpp"

namespace logitude::testing {

std::vector<Column> study(std::size_t rows, std::uint64_t seed) {
  Draws draws(seed);
  const auto x = draws.normal(rows), z = draws.normal(rows), d = draws.whole(rows, 0, 1);
  const auto g = draws.among(rows, {"a", "b", "c", "d"}), h = draws.among(rows, {"u", "v"});
  const auto family = draws.whole(rows, 0, static_cast<int>(rows / 5) - 1);
  const auto shared = draws.normal(rows);
  std::vector<double> index, region;
  std::vector<std::string> choice;
  for (std::size_t i = 0; i < rows; ++i) {
    index.push_back(-0.3 + (0.8 * x[i]) - (0.5 * z[i]) + (0.6 * d[i]) + (g[i] == "c" ? 0.7 : 0) +
                    shared[static_cast<std::size_t>(family[i])]);
    region.push_back(std::fmod(family[i], 3));
    const double car = std::exp(index[i]), walk = std::exp(0.5 * z[i]);
    const double drawn = draws.uniform() * (1 + car + walk);
    choice.emplace_back(drawn < 1 ? "bus" : drawn < 1 + car ? "car" : "walk");
  }
  return {Column::numbers("y", draws.events(index)),
          Column::text("choice", choice),
          Column::numbers("x", x),
          Column::numbers("z", z),
          Column::numbers("size", draws.uniform(rows, 1, 9)),
          Column::numbers("d", d),
          Column::text("g", g),
          Column::text("h", h),
          Column::numbers("family", family),
          Column::numbers("region", region),
          Column::numbers("w", draws.uniform(rows, 0.5, 3)),
          Column::numbers("f", draws.whole(rows, 1, 3))};
}

std::vector<double> numbers_in(const std::vector<Column>& columns, const std::string& name) {
  return values_of(
      *std::ranges::find(columns, name, [](auto& column) { return column.field.name; }));
}

std::vector<Column> pick(const std::vector<Column>& columns, const std::vector<std::size_t>& rows) {
  std::vector<Column> picked;
  for (const Column& column : columns) {
    const std::vector<double> all = values_of(column);
    std::vector<double> some;
    for (const std::size_t row : rows) some.push_back(all[row]);
    if (column.field.kind != Field::Kind::text) {
      picked.push_back(Column::numbers(column.field.name, some));
      continue;
    }
    std::vector<std::string> texts;
    for (const double code : some)
      texts.push_back(column.field.levels[static_cast<std::size_t>(code)]);
    picked.push_back(Column::text(column.field.name, texts));
  }
  return picked;
}

void expect_same(const Table& actual, const Table& expected, double tolerance) {
  ASSERT_EQ(actual.size(), expected.size());
  ASSERT_GT(actual.size(), 0);
  for (std::size_t row = 0; row < actual.size(); ++row) {
    const double margin = tolerance * expected.number(row, "std_error");
    for (const char* column : {"estimate", "std_error"}) {
      EXPECT_NEAR(actual.number(row, column), expected.number(row, column), margin)
          << column << " of " << actual.text(row, "term") << " in " << actual.name();
    }
  }
}

double cell(const Table& table, const std::string& term, const std::string& column) {
  return table.number(table.row_of(term), column);
}

bool has_note(const Result& result, const std::string& code) {
  return std::ranges::count(result.notes, code, &Note::code) > 0;
}

}  // namespace logitude::testing
