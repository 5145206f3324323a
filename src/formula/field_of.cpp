#include <algorithm>
#include <unordered_set>

#include "formula/cut.hpp"
#include "formula/operators.hpp"
#include "formula/resolve.hpp"

namespace logitude {
namespace {

using Op = Expression::Op;

/// The arguments of which a call returns one, row by row. Empty for any other expression.
std::span<const Expression> branches_of(const Expression& node) {
  if (node.is_call("ifelse")) return std::span(node.arguments).subspan(1);
  if (node.is_call("pmin") || node.is_call("pmax")) return node.arguments;
  return {};
}

bool is_date(const Expression& node, const Schema& schema) {
  if (node.op == Op::name) return schema[position_of(node.text, schema)].kind == Field::Kind::date;
  return std::ranges::any_of(branches_of(node),
                             [&](const Expression& branch) { return is_date(branch, schema); });
}

std::vector<std::string> levels_of(const Expression& text, const Schema& schema) {
  if (text.op == Op::text) return {text.text};
  if (text.op == Op::name) return schema[position_of(text.text, schema)].levels;
  if (text.is_call("cut")) return Cut::of(text).labels;
  std::vector<std::string> levels;
  std::unordered_set<std::string> seen;
  for (const Expression& branch : branches_of(text)) {
    for (const std::string& level : levels_of(branch, schema)) {
      if (seen.insert(level).second) levels.push_back(level);
    }
  }
  return levels;
}

}  // namespace

bool is_text(const Expression& resolved, const Schema& schema) {
  if (resolved.op == Op::name) {
    return schema[position_of(resolved.text, schema)].kind == Field::Kind::text;
  }
  return resolved.op == Op::text || resolved.is_call("cut") ||
         std::ranges::any_of(branches_of(resolved),
                             [&](const Expression& branch) { return is_text(branch, schema); });
}

Field field_of(const Expression& resolved, const Schema& schema) {
  if (resolved.op == Op::name) return schema[position_of(resolved.text, schema)];
  Field field{.name = to_string(resolved)};
  if (is_text(resolved, schema)) {
    field.kind = Field::Kind::text;
    field.levels = levels_of(resolved, schema);
    field.declared_order = resolved.is_call("cut");
  } else if (is_date(resolved, schema)) {
    field.kind = Field::Kind::date;
  }
  return field;
}

bool is_condition(const Expression& expression) {
  if (expression.is_call("I") && expression.arguments.size() == 1) {
    return is_condition(expression.arguments[0]);
  }
  const Op op = expression.op;
  return is_comparison(op) || op == Op::logical_not || op == Op::logical_and ||
         op == Op::logical_or || op == Op::in || expression.is_call("is.na");
}

}  // namespace logitude
