#include <cmath>
#include <span>

#include "base/message.hpp"
#include "formula/expression.hpp"
#include "formula/lexer.hpp"
#include "formula/operators.hpp"

namespace logitude {
namespace {

using Op = Expression::Op;

Precedence precedence_of(const Expression& expression) {
  if (const Infix* infix = infix_of(expression.op)) return infix->precedence;
  if (expression.op == Op::logical_not) return Precedence::negation;
  const bool is_negative = expression.is_number() && expression.numbers[0] < 0;
  return expression.op == Op::negate || is_negative ? Precedence::sign : Precedence::operand;
}

class Printer {
 public:
  /// Adds `expression`, in parentheses if it binds more loosely than `loosest`.
  void print(const Expression& expression, Precedence loosest) {
    const bool parenthesised = precedence_of(expression) < loosest;
    if (parenthesised) text_ += '(';
    print(expression);
    if (parenthesised) text_ += ')';
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void print(const Expression& expression) {
    const std::vector<Expression>& arguments = expression.arguments;
    switch (expression.op) {
      case Op::number: return number(expression);
      case Op::text: return delimited(expression.text, '"');
      case Op::name: return name(expression.text);
      case Op::negate: return negation(arguments[0]);
      case Op::logical_not: text_ += '!'; return print(arguments[0], Precedence::negation);
      case Op::in: return membership(arguments);
      case Op::call: return call(expression.text, arguments);
      case Op::piecewise: return call("piecewise", arguments);
      case Op::level: print(arguments[0], Precedence::operand); return level(expression.text);
      case Op::named:
        name(expression.text);
        text_ += " = ";
        return print(arguments[0]);
      default: return operation(*infix_of(expression.op), arguments);
    }
  }

  void operation(const Infix& infix, std::span<const Expression> operands) {
    const Precedence tighter = tighter_than(infix.precedence);
    const bool leans_right = infix.op == Op::power;
    print(operands[0], leans_right || is_comparison(infix.op) ? tighter : infix.precedence);
    for (const Expression& operand : operands.subspan(1)) {
      text_.append(infix.spaced ? " " : "").append(infix.symbol).append(infix.spaced ? " " : "");
      print(operand, leans_right ? infix.precedence : tighter);
    }
  }

  void negation(const Expression& operand) {
    // -1 is a number of its own, so 1 negated is -(1).
    const bool would_merge = operand.is_number() && operand.text.empty() && operand.numbers[0] > 0;
    text_ += '-';
    print(operand, would_merge ? tighter_than(Precedence::operand) : Precedence::sign);
  }

  void membership(std::span<const Expression> arguments) {
    print(arguments[0], Precedence::membership);
    text_ += " %in% ";
    if (arguments.size() == 2 && arguments[1].op == Op::colon) return print(arguments[1]);
    call("c", arguments.subspan(1));
  }

  void call(std::string_view function, std::span<const Expression> arguments) {
    name(function);
    text_ += '(';
    for (const Expression& argument : arguments) {
      if (&argument != arguments.data()) text_ += ", ";
      print(argument);
    }
    text_ += ')';
  }

  void number(const Expression& number) {
    const double value = number.numbers[0];
    if (!number.text.empty()) {
      text_ += number.text;
    } else if (std::isfinite(value)) {
      text_ += say("{}", value + 0.0);
    } else {
      text_ += std::isnan(value) ? "NA" : (value < 0 ? "-Inf" : "Inf");
    }
  }

  void name(std::string_view name) {
    if (!is_plain_name(name)) return delimited(name, '`');
    text_ += name;
  }

  void level(std::string_view level) {
    text_ += '[';
    if (is_plain_level(level)) {
      text_ += level;
    } else {
      delimited(level, '"');
    }
    text_ += ']';
  }

  void delimited(std::string_view text, char delimiter) {
    text_ += delimiter;
    for (const char c : text) {
      if (c == delimiter || c == '\\') text_ += '\\';
      text_ += c;
    }
    text_ += delimiter;
  }

  std::string text_;
};

}  // namespace

std::string to_string(const Expression& expression) {
  Printer printer;
  printer.print(expression, Precedence::equation);
  return printer.text();
}

}  // namespace logitude
