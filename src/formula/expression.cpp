#include "formula/expression.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>

namespace logitude {
namespace {

void add_names(const Expression& expression, std::unordered_set<std::string>& seen,
               std::vector<std::string>& names) {
  if (expression.op == Expression::Op::name && seen.insert(expression.text).second) {
    names.push_back(expression.text);
  }
  for (const Expression& argument : expression.arguments) add_names(argument, seen, names);
}

}  // namespace

Expression Expression::number(double value) { return {.op = Op::number, .numbers = {value}}; }

Expression Expression::quoted(std::string text) {
  return {.op = Op::text, .text = std::move(text)};
}

Expression Expression::name(std::string column) {
  return {.op = Op::name, .text = std::move(column)};
}

Expression Expression::call(std::string function, std::vector<Expression> arguments) {
  return {.op = Op::call, .text = std::move(function), .arguments = std::move(arguments)};
}

Expression Expression::apply(Op op, std::vector<Expression> arguments) {
  return {.op = op, .arguments = std::move(arguments)};
}

Expression Expression::binary(Op op, Expression left, Expression right) {
  Expression result{.op = op};
  result.arguments.reserve(2);
  result.arguments.push_back(std::move(left));
  result.arguments.push_back(std::move(right));
  return result;
}

bool Expression::operator==(const Expression& other) const {
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  if (op != other.op || text != other.text || arguments.size() != other.arguments.size() ||
      !std::ranges::equal(numbers, other.numbers, same)) {
    return false;
  }
  // Long chains lean to the left, so their differences show soonest on the right.
  for (std::size_t i = arguments.size(); i-- > 0;) {
    if (arguments[i] != other.arguments[i]) return false;
  }
  return true;
}

std::size_t ExpressionHash::operator()(const Expression& expression) const {
  std::size_t hash = std::hash<std::string>{}(expression.text);
  const auto mix = [&hash](std::size_t part) { hash = (hash * 1'000'003) ^ part; };
  mix(static_cast<std::size_t>(expression.op));
  for (const double number : expression.numbers) {
    mix(std::isnan(number) ? 1 : std::hash<double>{}(number));
  }
  for (const Expression& argument : expression.arguments) mix((*this)(argument));
  return hash;
}

void collect_names(const Expression& expression, std::vector<std::string>& names) {
  if (expression.op == Expression::Op::name) {
    if (std::ranges::find(names, expression.text) == names.end()) names.push_back(expression.text);
    return;
  }
  std::unordered_set<std::string> seen(names.begin(), names.end());
  add_names(expression, seen, names);
}

bool contains(const Expression& expression, const Expression& part) {
  if (expression == part) return true;
  for (const Expression& argument : expression.arguments) {
    if (contains(argument, part)) return true;
  }
  return false;
}

void rewrite(Expression& expression, const std::function<void(Expression&)>& change) {
  for (Expression& argument : expression.arguments) rewrite(argument, change);
  change(expression);
}

}  // namespace logitude
