#pragma once

#include <string>

#include "formula/expression.hpp"
#include "saved/json_node.hpp"

// A resolved expression as nested lists, the operator first: ["log", ["+", ["column", "x"], 1]].
namespace logitude {

std::string expression_json(const Expression& resolved);

/// Throws Damage unless every operator has the operands that it takes.
Expression read_expression(const JsonNode& node);

}  // namespace logitude
