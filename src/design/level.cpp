#include "design/level.hpp"

#include <algorithm>
#include <utility>

#include "base/message.hpp"
#include "data/calendar.hpp"
#include "data/spelling.hpp"
#include "formula/lexer.hpp"
#include "formula/split.hpp"

namespace logitude {
namespace {

template <class Predicate>
std::optional<std::size_t> only_level(std::span<const Level> levels, const Predicate& matches) {
  if (std::ranges::count_if(levels, matches) != 1) return std::nullopt;
  return std::ranges::find_if(levels, matches) - levels.begin();
}

}  // namespace

std::string Level::label() const {
  const auto* number = std::get_if<double>(&shown);
  return number != nullptr ? number_text(*number) : std::get<std::string>(shown);
}

Level level_at(double value, const Field& field) {
  Level level{Expression::number(value), value};
  if (field.kind == Field::Kind::date) level.shown = iso_date(value);
  const auto labelled = std::ranges::find(field.value_labels, value, &ValueLabel::value);
  if (labelled == field.value_labels.end()) return level;
  // Two codes may share a label, but two levels may not.
  const bool shared =
      std::ranges::count(field.value_labels, labelled->label, &ValueLabel::label) > 1;
  level.shown = shared ? say("{} ({})", labelled->label, number_text(value)) : labelled->label;
  return level;
}

std::vector<Level> levels_of(const Tally& tally, const Field& field) {
  std::vector<Value> order;
  if (all_labelled(tally, field)) {
    for (const ValueLabel& labelled : field.value_labels) order.emplace_back(labelled.value);
  } else if (field.declared_order) {
    order.assign(field.levels.begin(), field.levels.end());
  } else {
    for (const auto& entry : tally.levels) order.push_back(entry.first);
  }
  std::vector<Level> levels;
  for (const Value& value : order) {
    const auto observed = tally.levels.find(value);
    if (observed == tally.levels.end()) continue;
    const auto* text = std::get_if<std::string>(&value);
    levels.push_back(text != nullptr ? Level{Expression::quoted(*text), value}
                                     : level_at(std::get<double>(value), field));
    levels.back().share = observed->second / tally.weight;
  }
  return levels;
}

std::vector<std::string> labels_of(std::span<const Level> levels) {
  std::vector<std::string> labels;
  for (const Level& level : levels) labels.push_back(level.label());
  return labels;
}

std::vector<Expression> constants_of(std::span<const Level> levels) {
  std::vector<Expression> constants;
  for (const Level& level : levels) constants.push_back(level.constant);
  return constants;
}

bool all_labelled(const Tally& tally, const Field& field) {
  const auto observed = [&](const ValueLabel& code) { return tally.levels.contains(code.value); };
  return !tally.levels.empty() &&
         std::cmp_equal(std::ranges::count_if(field.value_labels, observed), tally.levels.size());
}

std::optional<std::size_t> find_level(std::string_view typed, std::span<const Level> levels) {
  typed = unquoted(typed);
  const std::optional<double> code = numeral_value(typed);
  auto found = only_level(levels, [&](const Level& level) { return level.label() == typed; });
  if (!found && code) {
    found = only_level(levels, [&](const Level& level) { return level.constant.is_number(*code); });
  }
  if (found) return found;
  return only_level(levels, [&](auto& level) { return equal_ignoring_case(level.label(), typed); });
}

std::size_t level_named(std::string_view typed, std::span<const Level> levels,
                        std::string_view variable) {
  if (const auto found = find_level(typed, levels)) return *found;
  const std::vector<std::string> labels = labels_of(levels);
  throw DataError{say("'{}' is never '{}' in the rows used. Choose from {}.{}", variable, typed,
                      listed(labels, "or"), numeral_value(typed) ? "" : suggestion(typed, labels))};
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return case_folded(a) == case_folded(b);
}

}  // namespace logitude
