#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "base/missing.hpp"
#include "data/column_reader.hpp"
#include "formula/evaluator.hpp"
#include "formula/parser.hpp"
#include "formula/resolve.hpp"

namespace logitude::testing {

inline Expression parsed(std::string_view text) { return parse_expression(text, "the expression"); }

/// A few columns as one block, on which expressions are resolved and evaluated.
class Rows final : public Block {
 public:
  explicit Rows(const std::vector<Column>& columns) : schema_(schema_of(columns)) {
    for (const Column& column : columns) values_.push_back(values_of(column));
  }

  [[nodiscard]] std::size_t size() const override { return values_[0].size(); }
  const double* column(std::size_t position) override { return values_[position].data(); }

  [[nodiscard]] const Schema& schema() const { return schema_; }
  [[nodiscard]] Expression resolved(std::string_view text) const {
    return resolve(parsed(text), schema_);
  }

  std::vector<double> values(const Expression& resolved) {
    Evaluator evaluator(schema_);
    const Evaluator::Slot slot = evaluator.add(resolved);
    evaluator.start(*this);
    const double* first = evaluator.values(slot);
    return {first, first + size()};
  }
  std::vector<double> values(std::string_view text) { return values(resolved(text)); }

 private:
  Schema schema_;
  std::vector<std::vector<double>> values_;
};

/// Four rows of every kind of column. The last is missing throughout.
inline std::vector<Column> mixed_columns() {
  Column smoker = Column::numbers("smoker", {1, 2, 1, missing});
  smoker.field.value_labels = {{1, "no"}, {2, "yes"}};
  Column insured = Column::numbers("insured", {1, 0, 0, missing});
  insured.field.value_labels = {{0, "false"}, {1, "true"}};
  // 2019-12-31, 2020-03-01 and 2021-01-01.
  Column seen = Column::numbers("seen", {18261, 18322, 18628, missing});
  seen.field.kind = Field::Kind::date;
  return {Column::numbers("x", {1, 4, 9, missing}),
          Column::numbers("z", {2, 4, -1, missing}),
          Column::text("g", {"b", "a", "c", ""}),
          Column::text("h", {"c", "a", "d", ""}),
          Column::text("cyl", {"10", "6", "4", ""}),
          std::move(smoker),
          std::move(insured),
          std::move(seen)};
}

}  // namespace logitude::testing
