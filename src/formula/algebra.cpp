#include "formula/algebra.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formula/evaluator.hpp"
#include "formula/functions.hpp"
#include "formula/resolve.hpp"

namespace logitude {
namespace {

using Op = Expression::Op;

/// One row of no columns, on which the evaluator finds the value of a constant expression.
class EmptyRow final : public Block {
 public:
  [[nodiscard]] std::size_t size() const override { return 1; }
  const double* column(std::size_t /*position*/) override { return nullptr; }
};

bool has_constant_operands(const Expression& node) {
  if (node.is_call("cut")) return node.arguments[0].is_constant();
  const bool can_be_evaluated =
      kernel_of(node.op) != nullptr || node.op == Op::in || node.op == Op::piecewise ||
      (node.op == Op::call && find_function(node.text) != nullptr &&
       find_function(node.text)->parameters.size() == node.arguments.size());
  return can_be_evaluated && std::ranges::all_of(node.arguments, &Expression::is_constant);
}

void keep_argument(Expression& node, std::size_t position) {
  Expression kept = std::move(node.arguments[position]);
  node = std::move(kept);
}

bool is_true(const Expression& node) { return node.is_number() && std::abs(node.numbers[0]) > 0; }

/// Applies the identities of 0 and 1 to a node with two operands.
void drop_identities(Expression& node) {
  const Expression& left = node.arguments[0];
  const Expression& right = node.arguments[1];
  switch (node.op) {
    case Op::add:
      if (left.is_number(0)) return keep_argument(node, 1);
      if (right.is_number(0)) return keep_argument(node, 0);
      return;
    case Op::subtract:
      if (right.is_number(0)) return keep_argument(node, 0);
      if (left.is_number(0)) {
        node.op = Op::negate;
        node.arguments.erase(node.arguments.begin());
      }
      return;
    case Op::multiply:
      if (left.is_number(0) || right.is_number(1)) return keep_argument(node, 0);
      if (right.is_number(0) || left.is_number(1)) return keep_argument(node, 1);
      return;
    case Op::divide:
      if (left.is_number(0) || right.is_number(1)) return keep_argument(node, 0);
      return;
    case Op::power:
      if (right.is_number(1)) return keep_argument(node, 0);
      if (right.is_number(0)) node = Expression::number(1);
      return;
    case Op::logical_and:
      if (left.is_number(0) || right.is_number(0)) node = Expression::number(0);
      return;
    case Op::logical_or:
      if (is_true(left) || is_true(right)) node = Expression::number(1);
      return;
    default: return;
  }
}

/// Simplifies a node whose arguments are simplified already.
void simplify(Expression& node) {
  fold_constants(node);
  if (node.arguments.size() == 2) drop_identities(node);
  if (node.op == Op::negate && node.arguments[0].op == Op::negate) {
    keep_argument(node, 0);
    keep_argument(node, 0);
  } else if (node.is_call("ifelse") && node.arguments.size() == 3 &&
             node.arguments[0].is_number()) {
    keep_argument(node, is_true(node.arguments[0]) ? 1 : (node.arguments[0].is_number(0) ? 2 : 0));
  }
}

Expression combined(Op op, Expression a, Expression b) {
  Expression result = Expression::binary(op, std::move(a), std::move(b));
  simplify(result);
  return result;
}

void replace(Expression& node, const Expression& part, const Expression& replacement) {
  if (node == part) {
    node = replacement;
    return;
  }
  for (Expression& argument : node.arguments) replace(argument, part, replacement);
}

}  // namespace

Expression operator+(Expression a, Expression b) {
  return combined(Op::add, std::move(a), std::move(b));
}

Expression operator-(Expression a, Expression b) {
  return combined(Op::subtract, std::move(a), std::move(b));
}

Expression operator*(Expression a, Expression b) {
  return combined(Op::multiply, std::move(a), std::move(b));
}

Expression operator/(Expression a, Expression b) {
  return combined(Op::divide, std::move(a), std::move(b));
}

void fold_constants(Expression& node) {
  if (!has_constant_operands(node)) return;
  const Schema no_columns;
  EmptyRow row;
  Evaluator evaluator(no_columns);
  const Evaluator::Slot slot = evaluator.add(node);
  evaluator.start(row);
  const double value = *evaluator.values(slot);
  node = is_text(node, no_columns) && !std::isnan(value)
             ? Expression::quoted(field_of(node, no_columns).levels[static_cast<int>(value)])
             : Expression::number(value);
}

Expression simplified(const Expression& expression) {
  Expression result = expression;
  rewrite(result, simplify);
  return result;
}

Expression substitute(const Expression& expression, const Expression& part,
                      const Expression& replacement) {
  Expression result = expression;
  replace(result, part, replacement);
  rewrite(result, simplify);
  return result;
}

}  // namespace logitude
