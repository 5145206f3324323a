#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace logitude {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

/// Without the spaces around it, counting the invisible ones that pasting from the web leaves.
std::string_view trimmed(std::string_view text);

/// The same for any two texts that differ only in case.
std::string case_folded(std::string_view text);

/// The same for any two texts that look the same, however their accents and spaces are encoded.
std::string composed(std::string_view text);

bool is_utf8(std::string_view text);
/// Empty if there is no such character.
std::string utf8_of(char32_t character);

/// For a message: short, on one line, and with '?' for bytes that are not text.
std::string excerpt(std::string_view text);

}  // namespace logitude
