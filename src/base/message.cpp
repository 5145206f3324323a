#include "base/message.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace logitude {
namespace {

// An option inside a message is: begin, name, divider, value, end.
constexpr char option_begin = '\x1c';
constexpr char option_divider = '\x1d';
constexpr char option_end = '\x1e';

bool is_numeral(std::string_view value) {
  return value.find_first_not_of("0123456789.-") == std::string_view::npos;
}

std::string spell(std::string name, std::string_view value, Dialect dialect) {
  if (dialect == Dialect::command) {
    if (value.empty()) return "--" + name;
    const bool needs_quotes = value.find_first_of(" ()<>|&*'") != std::string_view::npos;
    return needs_quotes ? say("--{} \"{}\"", name, value) : say("--{} {}", name, value);
  }
  std::ranges::replace(name, '-', '_');
  const std::string literal = is_numeral(value) ? std::string(value) : say("\"{}\"", value);
  if (dialect == Dialect::python) return say("{}={}", name, literal);
  return value.empty() ? "." + name : say(".{} = {}", name, literal);
}

/// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [](unsigned char x, unsigned char y) {
    return std::tolower(x) == std::tolower(y);
  };
  std::vector<std::size_t> before(b.size() + 1), last(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = last[j - 1] + (same(a[i - 1], b[j - 1]) ? 0 : 1);
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, replaced});
      if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string Message::spelled(Dialect dialect) const {
  std::string result;
  std::size_t from = 0;
  while (true) {
    const auto begin = text_.find(option_begin, from);
    const auto divider = text_.find(option_divider, begin);
    const auto end = text_.find(option_end, divider);
    if (end == std::string::npos) return result + text_.substr(from);
    result += text_.substr(from, begin - from);
    result += spell(text_.substr(begin + 1, divider - begin - 1),
                    std::string_view(text_).substr(divider + 1, end - divider - 1), dialect);
    from = end + 1;
  }
}

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

std::string option(std::string_view name, std::string_view value) {
  return say("{}{}{}{}{}", option_begin, name, option_divider, value, option_end);
}

std::string joined(std::span<const std::string> items, std::string_view separator) {
  return fmt::to_string(fmt::join(items, separator));
}

std::string listed(std::span<const std::string> items, std::string_view conjunction,
                   std::size_t most) {
  if (items.size() < 2) return joined(items, "");
  if (items.size() > most + 1) {
    return say("{} {} {} more", joined(items.first(most), ", "), conjunction,
               with_commas(static_cast<double>(items.size() - most)));
  }
  return say("{} {} {}", joined(items.first(items.size() - 1), ", "), conjunction, items.back());
}

std::string with_commas(double count) {
  std::string digits = say("{:.0f}", std::abs(count));
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return count <= -0.5 ? "-" + digits : digits;
}

std::string counted(double count, std::string_view noun, std::string_view plural) {
  if (count == 1) return say("1 {}", noun);
  return say("{} {}", with_commas(count), plural.empty() ? say("{}s", noun) : std::string(plural));
}

std::string number_text(double value) { return say("{:.15g}", value + 0.0); }

const std::string* nearest_choice(std::string_view typed, std::span<const std::string> choices) {
  const std::string* nearest = nullptr;
  std::size_t least = ((typed.size() + 1) / 3) + 1;
  for (const std::string& choice : choices) {
    if (choice.size() >= typed.size() + least) continue;
    const std::size_t distance = edit_distance(typed, choice);
    if (distance < least) {
      least = distance;
      nearest = &choice;
    }
  }
  return nearest;
}

std::string suggestion(std::string_view typed, std::span<const std::string> choices) {
  const std::string* nearest = nearest_choice(typed, choices);
  return nearest != nullptr ? say(" Did you mean '{}'?", *nearest) : "";
}

}  // namespace logitude
