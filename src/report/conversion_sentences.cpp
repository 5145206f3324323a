#include "report/conversion_sentences.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/message.hpp"
#include "report/numerals.hpp"
#include "report/wording.hpp"

namespace logitude {
namespace {

std::string number_in(std::string_view column, double value) {
  if (column == "probability") return percent_text(value);
  if (column == "difference" || column == "slope") {
    return (value > 0 ? "+" : "") + significant(100 * value);
  }
  // Three digits would show 1.004 as 1.00.
  return significant(value, value > 1 && value < 1.1 ? 4 : 3);
}

/// "a risk ratio of 2.40 (1.92 to 2.98)".
std::string phrase(const Table& table, std::size_t row, std::string_view column) {
  std::string name(column);
  std::ranges::replace(name, '_', ' ');
  const char* article = name.ends_with("odds") ? "" : (name.starts_with('o') ? "an " : "a ");
  std::string text = say("{}{} of {}", article, name, number_in(column, table.number(row, column)));
  if (column == "difference" || column == "slope") text += " percentage points";
  if (column == "slope") text += " per unit";
  const double low = table.number(row, say("{}_low", column));
  if (std::isnan(low)) return text;
  return say("{} ({} to {})", text, number_in(column, low),
             number_in(column, table.number(row, say("{}_high", column))));
}

/// The phrases of those `columns` that were not given.
std::string others(const Table& table, std::size_t row, std::string_view given,
                   std::initializer_list<std::string_view> columns) {
  std::vector<std::string> phrases;
  for (const std::string_view column : columns) {
    if (column != given) phrases.push_back(phrase(table, row, column));
  }
  return listed(phrases);
}

std::string chance_sentence(const Table& table, std::size_t row, std::string_view given) {
  return say("{} {} {}.", capitalised(phrase(table, row, given)),
             given == "probability" ? "is" : "are",
             others(table, row, given, {"probability", "odds", "log_odds"}));
}

std::string shift_sentence(const Table& table, std::size_t row, std::string_view given) {
  const std::string baseline = percent_text(table.number(row, "baseline"));
  const std::string arrival = percent_text(table.number(row, "probability"));
  const std::string rest = others(table, row, given, {"difference", "risk_ratio", "odds_ratio"});
  if (given == "slope") {
    return say("On a logistic curve with {} at {}, one whole unit takes the probability to {}: {}.",
               phrase(table, row, given), baseline, arrival, rest);
  }
  return say("From a baseline of {}, {} takes the probability to {}: {}.", baseline,
             phrase(table, row, given), arrival, rest);
}

/// All of a few rows, or else the two with the smallest and the largest value in `column`.
std::vector<std::size_t> telling_rows(const Table& table, std::string_view column) {
  std::vector<std::size_t> rows(table.size());
  std::iota(rows.begin(), rows.end(), 0);
  if (rows.size() <= 3) return rows;
  const auto [least, most] =
      std::ranges::minmax(rows, {}, [&](std::size_t row) { return table.number(row, column); });
  return {least, most};
}

}  // namespace

std::vector<std::string> conversion_sentences(const Table& conversions, std::string_view given) {
  std::vector<std::string> sentences;
  if (conversions.find("baseline") == nullptr) {
    for (const std::size_t row : telling_rows(conversions, "log_odds")) {
      sentences.push_back(chance_sentence(conversions, row, given));
    }
    return sentences;
  }
  const bool is_odds_ratio = given.ends_with("odds_ratio");
  for (const std::size_t row :
       telling_rows(conversions, is_odds_ratio ? "difference" : "odds_ratio")) {
    sentences.push_back(shift_sentence(conversions, row, given));
  }
  if (is_odds_ratio) {
    sentences.emplace_back(
        "An odds ratio from a model with covariates applies to one person's baseline, so the "
        "average effect in a mixed population will differ.");
  }
  return sentences;
}

}  // namespace logitude
