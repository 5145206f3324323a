#include "api/argument_value.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "base/message.hpp"
#include "data/spelling.hpp"
#include "formula/sequence.hpp"
#include "formula/split.hpp"

namespace logitude {
namespace {

template <class Number>
std::optional<Number> number_in(const std::string& text) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace

bool ArgumentValue::flag() const {
  if (text_ != "true" && text_ != "false") refuse("true or false");
  return text_ == "true";
}

double ArgumentValue::proportion() const {
  const double number = number_in<double>(text_).value_or(0);
  if (number > 0 && number < 1) return number;
  const bool is_percent = text_.ends_with('%');
  const double percent =
      is_percent ? number_in<double>(text_.substr(0, text_.size() - 1)).value_or(0) : number;
  const bool could_be_meant = percent > (is_percent ? 0 : 1) && percent < 100;
  refuse("a number between 0 and 1", could_be_meant
                                         ? say(" For {}%, use {}.", number_text(percent),
                                               option(option_.name, number_text(percent / 100)))
                                         : "");
}

std::uint64_t ArgumentValue::whole(std::uint64_t least, std::uint64_t most) const {
  const auto number = number_in<std::uint64_t>(text_);
  if (number && *number >= least && *number <= most) return *number;
  refuse(say("a whole number from {} to {}", least, most));
}

std::size_t ArgumentValue::bytes() const {
  const std::string text = case_folded(text_);
  const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  std::string_view unit = trimmed(std::string_view(text).substr(end));
  double size = number_in<double>(text.substr(0, end)).value_or(0);
  if (const auto power = std::string_view("kmgt").find(unit.empty() ? ' ' : unit[0]);
      power != std::string_view::npos) {
    size = std::ldexp(size, 10 * static_cast<int>(power + 1));
    unit.remove_prefix(unit.substr(1) == "ib" ? 2 : 1);
  }
  // A small number with no unit was surely not meant as bytes.
  if (size < 1024 || size > 0x1p60 || !(unit.empty() || unit == "b")) {
    refuse("a size with its unit, such as 500M or 8G");
  }
  return static_cast<std::size_t>(size);
}

void ArgumentValue::add_numbers_to(std::vector<double>& numbers) const {
  if (const auto range = stepped_range(text_, option(option_.name, text_))) {
    numbers.insert(numbers.end(), range->begin(), range->end());
  } else if (const auto number = number_in<double>(text_.substr(text_.starts_with('+') ? 1 : 0))) {
    numbers.push_back(*number);
  } else {
    refuse("numbers (0.1,0.5) or a range with a step (0.1:0.9:0.2)");
  }
}

void ArgumentValue::assign_in(std::vector<Assignment>& assignments) const {
  const std::size_t equals = find_outside_brackets(text_, '=');
  if (equals == std::string::npos) refuse(option_.value);
  Assignment assignment{std::string(trimmed(text_.substr(0, equals))),
                        std::string(trimmed(text_.substr(equals + 1)))};
  if (assignment.variable.empty() || assignment.value.empty()) refuse(option_.value);
  if (std::ranges::count(assignments, assignment.variable, &Assignment::variable) > 0) {
    throw RequestError(say("{} sets '{}' twice. Give each variable once.", option(option_.name),
                           assignment.variable));
  }
  assignments.push_back(std::move(assignment));
}

std::vector<std::string> ArgumentValue::choices() const {
  return split_outside_brackets(option_.value, '|');
}

std::size_t ArgumentValue::position_among_choices() const {
  const std::vector<std::string> known = choices();
  const auto found = std::ranges::find(known, text_);
  if (found == known.end()) refuse(listed(known, "or"), suggestion(text_, known));
  return found - known.begin();
}

void ArgumentValue::refuse(std::string_view expected, std::string_view advice) const {
  throw RequestError(
      say("{} takes {}, not '{}'.{}", option(option_.name), expected, text_, advice));
}

}  // namespace logitude
