#pragma once

#include <array>
#include <string_view>

#include "formula/expression.hpp"

namespace logitude {

/// How tightly an operator binds, loosest first, as in R.
enum class Precedence {
  equation,
  disjunction,
  conjunction,
  negation,
  comparison,
  sum,
  product,
  membership,
  colon,
  sign,
  power,
  operand
};

constexpr Precedence tighter_than(Precedence precedence) {
  return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

/// An operator that stands between its operands.
struct Infix {
  std::string_view symbol;
  Expression::Op op;
  Precedence precedence;
  bool spaced = true;
};

/// The parser and the printer share this table. An operator is printed as its first entry.
inline constexpr auto infix_operators = std::to_array<Infix>({
    {"=", Expression::Op::equation, Precedence::equation},
    {"|", Expression::Op::logical_or, Precedence::disjunction},
    {"||", Expression::Op::logical_or, Precedence::disjunction},
    {"|", Expression::Op::bar, Precedence::disjunction},
    {"&", Expression::Op::logical_and, Precedence::conjunction},
    {"&&", Expression::Op::logical_and, Precedence::conjunction},
    {"==", Expression::Op::equal, Precedence::comparison},
    {"!=", Expression::Op::unequal, Precedence::comparison},
    {"<", Expression::Op::less, Precedence::comparison},
    {"<=", Expression::Op::less_or_equal, Precedence::comparison},
    {">", Expression::Op::greater, Precedence::comparison},
    {">=", Expression::Op::greater_or_equal, Precedence::comparison},
    {"+", Expression::Op::add, Precedence::sum},
    {"-", Expression::Op::subtract, Precedence::sum},
    {"*", Expression::Op::multiply, Precedence::product},
    {"/", Expression::Op::divide, Precedence::product, false},
    {"%in%", Expression::Op::in, Precedence::membership},
    {":", Expression::Op::colon, Precedence::colon, false},
    {"^", Expression::Op::power, Precedence::power, false},
    {"**", Expression::Op::power, Precedence::power, false},
});

/// Null if `op` does not stand between operands.
constexpr const Infix* infix_of(Expression::Op op) {
  for (const Infix& infix : infix_operators) {
    if (infix.op == op) return &infix;
  }
  return nullptr;
}

constexpr bool is_comparison(Expression::Op op) {
  const Infix* infix = infix_of(op);
  return infix != nullptr && infix->precedence == Precedence::comparison;
}

}  // namespace logitude
