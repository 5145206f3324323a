#include "base/exact_number.hpp"

#include <array>
#include <cmath>
#include <cstdint>

#include <fmt/compile.h>

namespace logitude {

void append_exact(std::string& out, double value) {
  std::array<char, 32> text;
  const auto whole = std::abs(value) < 1e15 ? static_cast<std::int64_t>(value) : 0;
  const char* end = static_cast<double>(whole) == value
                        ? fmt::format_to(text.data(), FMT_COMPILE("{}"), whole)
                        : fmt::format_to(text.data(), FMT_COMPILE("{}"), value);
  out.append(text.data(), static_cast<std::size_t>(end - text.data()));
}

}  // namespace logitude
