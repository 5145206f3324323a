#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/message.hpp"
#include "formula/algebra.hpp"
#include "formula/functions.hpp"
#include "formula/piecewise.hpp"
#include "formula/resolve.hpp"

namespace logitude {
namespace {

using Op = Expression::Op;

std::size_t size_of(const Expression& expression) {
  std::size_t size = 1;
  for (const Expression& argument : expression.arguments) size += size_of(argument);
  return size;
}

bool is_flat_between_jumps(const Expression& node) {
  if (node.op != Op::call) return is_condition(node);
  const Function* function = find_function(node.text);
  return function != nullptr && function->derivative == nullptr;
}

Expression slope_of_power(const Expression& node, Function::Arguments dx) {
  const Expression& base = node.arguments[0];
  const Expression& exponent = node.arguments[1];
  const Expression lowered = Expression::binary(Op::power, base, exponent - Expression::number(1));
  // A whole power has a finite slope at 0, so the plain product is safe.
  const bool is_smooth = exponent.is_number() && exponent.numbers[0] >= 1;
  return (is_smooth ? exponent * lowered * dx[0] : chained(exponent * lowered, dx[0])) +
         (node * Expression::call("log", {base}) * dx[1]);
}

Expression slope_of_call(const Expression& node, Function::Arguments dx) {
  const Function* function = find_function(node.text);
  if (function == nullptr || function->parameters.size() != dx.size()) {
    throw RequestError{say("{} has no derivative.", to_string(node))};
  }
  return function->derivative(node.arguments, dx);
}

class Differentiation {
 public:
  explicit Differentiation(const Expression& variable) : variable_(variable) {}

  Expression of(const Expression& node) {
    if (node == variable_) return Expression::number(1);
    std::vector<Expression> derivatives;
    if (!is_flat_between_jumps(node)) {
      for (const Expression& argument : node.arguments) derivatives.push_back(of(argument));
    }
    return combined(node, derivatives);
  }

 private:
  // Kept out of `of`, whose frame is on the stack once for each link of a long chain.
  [[gnu::noinline]] Expression combined(const Expression& node, std::vector<Expression>& dx) {
    if (std::ranges::all_of(dx, [](const Expression& each) { return each.is_number(0); })) {
      return Expression::number(0);
    }
    if (node.op == Op::add) return std::move(dx[0]) + std::move(dx[1]);
    if (node.op == Op::subtract) return std::move(dx[0]) - std::move(dx[1]);
    if (node.op == Op::negate) return Expression::number(0) - std::move(dx[0]);

    // The other rules copy their operands, so nesting multiplies the size of the result.
    Expression result = by_rule(node, dx);
    copied_ += size_of(node) + size_of(result);
    if (copied_ > limits::expression_parts) {
      throw RequestError{
          say("A term with {} is too intricate to differentiate. Compute it as a "
              "column of the data.",
              to_string(variable_))};
    }
    return result;
  }

  static Expression by_rule(const Expression& node, Function::Arguments dx) {
    const std::vector<Expression>& x = node.arguments;
    switch (node.op) {
      case Op::multiply: return (dx[0] * x[1]) + (x[0] * dx[1]);
      case Op::divide: return (dx[0] - (node * dx[1])) / x[1];
      case Op::power: return slope_of_power(node, dx);
      case Op::piecewise: return Piecewise::of(node).derivative().at(x[0]) * dx[0];
      default: return slope_of_call(node, dx);
    }
  }

  const Expression& variable_;
  std::size_t copied_ = 0;
};

}  // namespace

Expression derivative(const Expression& expression, const Expression& variable) {
  return simplified(Differentiation(variable).of(expression));
}

bool jumps_with(const Expression& expression, const Expression& variable) {
  if (expression == variable) return false;
  // Whether a value is missing does not change as the value moves.
  if (expression.is_call("is.na")) return false;
  if (is_flat_between_jumps(expression)) return contains(expression, variable);
  if (expression.is_call("ifelse") && expression.arguments[0] == variable) return true;
  for (const Expression& argument : expression.arguments) {
    if (jumps_with(argument, variable)) return true;
  }
  return false;
}

}  // namespace logitude
