#pragma once

#include <string>

#include "logitude/estimand.hpp"

namespace logitude {

/// Quoted and escaped, with a replacement character for bytes that are not UTF-8.
std::string json_string(const std::string& text);

/// With every digit, and null for NaN. JSON has no infinities, so they are the strings that Python,
/// JavaScript and R read as them.
void append_json_number(std::string& out, double value);

std::string json_value(const Value& value);

}  // namespace logitude
