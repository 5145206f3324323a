#include "base/json_text.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "base/exact_number.hpp"

namespace logitude {

std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void append_json_number(std::string& out, double value) {
  if (std::isfinite(value)) return append_exact(out, value);
  out += std::isnan(value) ? "null" : value < 0 ? "\"-Infinity\"" : "\"Infinity\"";
}

std::string json_value(const Value& value) {
  if (const auto* label = std::get_if<std::string>(&value)) return json_string(*label);
  if (std::holds_alternative<std::monostate>(value)) return "null";
  std::string text;
  append_json_number(text, std::get<double>(value));
  return text;
}

}  // namespace logitude
