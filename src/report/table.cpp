#include "logitude/table.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"
#include "base/missing.hpp"

namespace logitude {

Value Table::Series::operator[](std::size_t row) const {
  const double value = values.at(row);
  if (std::isnan(value)) return {};
  if (is_text) return labels[static_cast<std::size_t>(value)];
  return value;
}

const Estimand& Table::estimand(std::size_t row) const {
  return estimands_[estimand_of_row_.at(row)];
}

const Table::Series* Table::find(std::string_view name, Series::Group group) const {
  const auto found = std::ranges::find_if(
      columns_, [&](const Series& column) { return column.name == name && column.group == group; });
  return found == columns_.end() ? nullptr : &*found;
}

const std::vector<double>& Table::operator[](std::string_view name) const {
  for (const auto group : {Series::Group::none, Series::Group::by, Series::Group::at}) {
    if (const Series* column = find(name, group)) return column->values;
  }
  std::vector<std::string> names;
  for (const Series& column : columns_) names.push_back(column.name);
  throw RequestError{say("The table '{}' has no column '{}'. Its columns are {}.{}", name_, name,
                         listed(names), suggestion(name, names))};
}

double Table::number(std::size_t row, std::string_view name) const {
  const Series* column = find(name);
  return column == nullptr || column->is_text ? missing : column->values.at(row);
}

std::string Table::text(std::size_t row, std::string_view name) const {
  const Series* column = find(name);
  if (column == nullptr || std::isnan(column->values.at(row))) return {};
  return column->is_text ? std::get<std::string>((*column)[row]) : number_text(column->values[row]);
}

std::size_t Table::row_of(std::string_view term) const {
  const Series* terms = find("term");
  if (terms == nullptr) throw RequestError{say("The table '{}' has no terms.", name_)};
  const auto code = std::ranges::find(terms->labels, term) - terms->labels.begin();
  const auto row = std::ranges::find(terms->values, static_cast<double>(code));
  if (row != terms->values.end()) return static_cast<std::size_t>(row - terms->values.begin());
  throw RequestError{say("The table '{}' has no term '{}'. Its terms are {}.{}", name_, term,
                         listed(terms->labels), suggestion(term, terms->labels))};
}

Table& Table::add_rows(std::size_t count, const std::string& term, Estimand estimand) {
  started_ = size();
  estimand_of_row_.resize(started_ + count, estimands_.size());
  for (Series& column : columns_) column.values.resize(size(), missing);
  if (!term.empty()) set("term", term);
  if (!estimand.outcome.empty()) set("outcome", estimand.outcome);
  for (const Setting& group : estimand.by) set(group.variable, group.value, Series::Group::by);
  for (const Setting& given : estimand.at) set(given.variable, given.value, Series::Group::at);
  estimands_.push_back(std::move(estimand));
  return *this;
}

Table& Table::add_row(const std::string& term, Estimand estimand) {
  return add_rows(1, term, std::move(estimand));
}

Table& Table::set(std::string_view name, const Value& value, Series::Group group) {
  const std::size_t column = position_of(name, group);
  const double stored = stored_form(column, value);
  std::vector<double>& values = columns_[column].values;
  std::fill(values.begin() + static_cast<std::ptrdiff_t>(started_), values.end(), stored);
  return *this;
}

Table& Table::set_each(std::string_view name, const std::vector<std::string>& values) {
  const std::size_t column = position_of(name, Series::Group::none);
  for (std::size_t row = started_; row < size(); ++row) {
    const double stored = stored_form(column, values[row - started_]);
    columns_[column].values[row] = stored;
  }
  return *this;
}

Table& Table::set_each(std::string_view name, const double* values) {
  const std::size_t column = position_of(name, Series::Group::none);
  double* stored = columns_[column].values.data() + started_;
  const double* end = values + (size() - started_);
  if (columns_[column].is_text) {
    std::transform(values, end, stored, [&](double value) { return stored_form(column, value); });
  } else {
    std::copy(values, end, stored);
  }
  return *this;
}

void Table::append(const Table& other) {
  if (&other == this) return append(Table(other));
  started_ = size();
  for (const std::size_t index : other.estimand_of_row_) {
    estimand_of_row_.push_back(estimands_.size() + index);
  }
  estimands_.insert(estimands_.end(), other.estimands_.begin(), other.estimands_.end());
  for (Series& column : columns_) column.values.resize(size(), missing);

  for (const Series& source : other.columns_) {
    const std::size_t column = position_of(source.name, source.group);
    std::vector<double> codes;
    for (const std::string& label : source.labels) codes.push_back(stored_form(column, label));
    const auto translate = [&](double value) {
      if (std::isnan(value)) return value;
      return source.is_text ? codes[static_cast<std::size_t>(value)] : stored_form(column, value);
    };
    std::ranges::transform(source.values, columns_[column].values.data() + started_, translate);
  }
}

Table Table::select(const std::vector<std::size_t>& rows) const {
  Table chosen(name_);
  std::unordered_map<std::size_t, std::size_t> kept;
  for (const std::size_t row : rows) {
    const auto [entry, is_new] = kept.emplace(estimand_of_row_.at(row), kept.size());
    if (is_new) chosen.estimands_.push_back(estimand(row));
    chosen.estimand_of_row_.push_back(entry->second);
  }
  for (const Series& source : columns_) {
    const std::size_t column = chosen.position_of(source.name, source.group);
    chosen.columns_[column].is_text = source.is_text;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      chosen.columns_[column].values[i] = chosen.stored_form(column, source[rows[i]]);
    }
  }
  return chosen;
}

std::size_t Table::position_of(std::string_view name, Series::Group group) {
  if (const Series* column = find(name, group)) {
    return static_cast<std::size_t>(column - columns_.data());
  }
  columns_.push_back(
      {.name = std::string(name), .group = group, .values = std::vector<double>(size(), missing)});
  codes_.emplace_back();
  return columns_.size() - 1;
}

double Table::stored_form(std::size_t column, const Value& value) {
  Series& series = columns_[column];
  if (const auto* number = std::get_if<double>(&value)) {
    return series.is_text && !std::isnan(*number) ? code_of(column, number_text(*number)) : *number;
  }
  const auto* label = std::get_if<std::string>(&value);
  if (label == nullptr) return missing;
  if (!series.is_text) {
    // A column that holds any text holds only text.
    series.is_text = true;
    for (double& earlier : series.values) earlier = stored_form(column, earlier);
  }
  return code_of(column, *label);
}

double Table::code_of(std::size_t column, const std::string& label) {
  std::vector<std::string>& labels = columns_[column].labels;
  const auto [entry, is_new] = codes_[column].try_emplace(label, labels.size());
  if (is_new) labels.push_back(label);
  return static_cast<double>(entry->second);
}

}  // namespace logitude
