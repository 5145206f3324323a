#include "io/decimal_marks.hpp"

#include "base/message.hpp"
#include "data/numeral.hpp"
#include "data/spelling.hpp"

namespace logitude {

void DecimalMarks::add(const std::string& path, const Extract& part) {
  if (part.decimal) first_file_with_.try_emplace(*part.decimal, path);
  if (part.decimal || !doubtful_.empty()) return;
  for (const Column& column : part.columns) {
    for (const std::string& level : column.field.levels) {
      const auto point = parse_numeral(trimmed(level), DecimalMark::point);
      const auto comma = parse_numeral(trimmed(level), DecimalMark::comma);
      if (!point || !comma || point->value == comma->value) continue;
      doubtful_ = say("'{}' in '{}' could be {} or {}", level, path, number_text(point->value),
                      number_text(comma->value));
      return;
    }
  }
}

std::optional<DecimalMark> DecimalMarks::agreed() const {
  if (first_file_with_.empty()) return std::nullopt;
  if (first_file_with_.size() > 1) {
    throw DataError{say("'{}' has decimal commas, but '{}' has points. Save all parts alike.",
                        first_file_with_.at(DecimalMark::comma),
                        first_file_with_.at(DecimalMark::point))};
  }
  const auto& [mark, path] = *first_file_with_.begin();
  // Commas between cells imply points, which says nothing of a file with another separator.
  if (mark == DecimalMark::comma || doubtful_.empty()) return mark;
  throw DataError{say("{}. Save all parts alike, or give {} if it was written as '{}' was.",
                      doubtful_, option("decimal", "point"), path)};
}

}  // namespace logitude
