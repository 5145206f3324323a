#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "logitude/estimand.hpp"

namespace logitude {

/// Named results, stored by column. Every row knows its estimand.
class Table {
 public:
  /// One column of a table.
  struct Series {
    enum class Group { none, by, at };

    std::string name;           ///< "term", "estimate"; in a group, the variable's name.
    Group group = Group::none;  ///< JSON nests these under "by" and "at".
    bool is_text = false;
    std::vector<double> values;       ///< NaN where there is none. For text, positions in `labels`.
    std::vector<std::string> labels;  ///< In order of first use.

    [[nodiscard]] Value operator[](std::size_t row) const;
  };

  Table() = default;
  explicit Table(std::string name) : name_(std::move(name)) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t size() const { return estimand_of_row_.size(); }
  [[nodiscard]] const std::vector<Series>& columns() const { return columns_; }
  [[nodiscard]] const Estimand& estimand(std::size_t row) const;

  /// Null if there is no such column.
  [[nodiscard]] const Series* find(std::string_view name,
                                   Series::Group group = Series::Group::none) const;
  /// A column's values, as in `effects["estimate"]`. Throws if there is no such column.
  [[nodiscard]] const std::vector<double>& operator[](std::string_view name) const;
  /// NaN, or the empty string, if the row or the whole table has no such value.
  [[nodiscard]] double number(std::size_t row, std::string_view name) const;
  [[nodiscard]] std::string text(std::size_t row, std::string_view name) const;
  /// The first row with this term. Throws if there is none.
  [[nodiscard]] std::size_t row_of(std::string_view term) const;

  /// Starts `count` rows. Their "term", "outcome", "by" and "at" come from the arguments.
  Table& add_rows(std::size_t count, const std::string& term, Estimand estimand);
  Table& add_row(const std::string& term, Estimand estimand = {});
  /// Gives the rows last started one value, adding the column if it is new.
  Table& set(std::string_view name, const Value& value, Series::Group group = Series::Group::none);
  /// Gives each of the rows last started its own value.
  Table& set_each(std::string_view name, const double* values);
  Table& set_each(std::string_view name, const std::vector<std::string>& values);
  /// Adds the rows of `other`, matching columns by name.
  void append(const Table& other);
  /// The same columns with the given rows, in that order.
  [[nodiscard]] Table select(const std::vector<std::size_t>& rows) const;

 private:
  std::size_t position_of(std::string_view name, Series::Group group);
  double stored_form(std::size_t column, const Value& value);
  double code_of(std::size_t column, const std::string& label);

  std::string name_;
  std::vector<Series> columns_;
  std::vector<std::unordered_map<std::string, std::size_t>> codes_;
  std::vector<Estimand> estimands_;
  std::vector<std::size_t> estimand_of_row_;
  std::size_t started_ = 0;
};

}  // namespace logitude
