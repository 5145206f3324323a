#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "logitude/result.hpp"
#include "report/numerals.hpp"

namespace logitude {

/// A terminal shows the names that the user types. Paper shows labels, and typesets its numbers.
enum class Medium { terminal, paper };

/// The names and stock phrases of one result, which its tables and its sentences share.
class Wording {
 public:
  explicit Wording(const Result& result, Medium medium = Medium::terminal, Digits digits = {});

  [[nodiscard]] const Result& result() const { return result_; }
  [[nodiscard]] Medium medium() const { return medium_; }
  [[nodiscard]] Digits digits() const { return digits_; }
  /// A blank description if the result has no such model.
  [[nodiscard]] const ModelDescription& model(std::size_t position = 0) const;

  /// A variable in a sentence: its label, if that reads as a name.
  [[nodiscard]] std::string name(const std::string& variable) const;
  /// A variable in a table, or where it is first mentioned: with any other label after its name.
  [[nodiscard]] std::string full_name(const std::string& variable) const;
  /// "Age × Region[west]" for "age:region[west]".
  [[nodiscard]] std::string term(std::string_view term) const;
  /// Whether a variable is a date, whose unit is a day.
  [[nodiscard]] bool is_date(const std::string& variable) const;
  /// "age = 30 and female = 1".
  [[nodiscard]] std::string settings(std::span<const Setting> settings) const;
  /// What a probability is of: "insurance = yes", "visits > 0".
  [[nodiscard]] std::string event(const Estimand& estimand = {}) const;

  /// Rounded numbers, as a sentence in this medium has them.
  [[nodiscard]] std::string numerals(std::string_view text) const;
  /// "95% interval".
  [[nodiscard]] std::string interval_name() const;
  /// "p = 0.032", "p < 0.001".
  [[nodiscard]] std::string p_value(double p) const;

 private:
  [[nodiscard]] std::string description(const std::string& variable) const;

  const Result& result_;
  Medium medium_;
  Digits digits_;
  std::map<std::string, std::string, std::less<>> labels_;
};

/// With a capital first letter. Not for text that may start with one of the user's names.
std::string capitalised(std::string text);
/// The heading of a table, a column or a summary entry: "Log likelihood" for "log_likelihood".
std::string heading_of(std::string_view key);

/// The variable within whose groups a model's odds ratios compare; empty if there is none.
const std::string& conditioning_group(const ModelDescription& model);
/// Whether the outcome is `cbind(events, others)`.
bool is_grouped(const ModelDescription& model);
/// The outcome as it was typed, without parentheses around the whole.
std::string outcome_text(const ModelDescription& model);

}  // namespace logitude
