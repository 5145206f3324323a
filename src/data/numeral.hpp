#pragma once

#include <optional>
#include <string_view>

#include "logitude/data.hpp"

namespace logitude {

/// A number as a person or a spreadsheet writes it: "-1,234.5", "12%", "($40)", "1 234,5 €".
struct Numeral {
  double value = 0;       ///< 12% is 0.12.
  std::string_view unit;  ///< "%", a currency's sign, or nothing.
};

/// Reads trimmed text. The other mark, a space or an apostrophe may part the thousands.
std::optional<Numeral> parse_numeral(std::string_view text, DecimalMark mark);

/// The mark under which `text` is a number, if there is just one: 0,5 shows it and 1,234 does not.
std::optional<DecimalMark> mark_shown_by(std::string_view text);

/// Whether digits would lose something as a double: leading zeros, or their last places.
bool is_more_than_a_number(std::string_view text);

}  // namespace logitude
