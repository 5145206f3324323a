#include "saved/expression_format.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/json_text.hpp"
#include "base/limits.hpp"
#include "base/message.hpp"
#include "data/spelling.hpp"
#include "formula/cut.hpp"
#include "formula/functions.hpp"
#include "formula/piecewise.hpp"

namespace logitude {
namespace {

using Op = Expression::Op;
using Nodes = std::span<const JsonNode>;

struct Operator {
  std::string_view symbol;
  Op op;
  std::size_t operands = 2;
};

constexpr auto operators = std::to_array<Operator>({
    {"negate", Op::negate, 1},
    {"+", Op::add},
    {"-", Op::subtract},
    {"*", Op::multiply},
    {"/", Op::divide},
    {"^", Op::power},
    {"==", Op::equal},
    {"!=", Op::unequal},
    {"<", Op::less},
    {"<=", Op::less_or_equal},
    {">", Op::greater},
    {">=", Op::greater_or_equal},
    {"!", Op::logical_not, 1},
    {"&", Op::logical_and},
    {"|", Op::logical_or},
});

// Everything that walks an expression recurses. A term multiplies chains, so it may exceed one.
constexpr std::size_t deepest = 2 * limits::formula_chain;

std::string head_of(const Expression& node) {
  switch (node.op) {
    case Op::text: return "\"text\", " + json_string(node.text);
    case Op::name: return "\"column\", " + json_string(node.text);
    case Op::call: return json_string(node.text);
    case Op::in: return "\"in\"";
    case Op::piecewise: return "\"piecewise\"";
    default: return say("\"{}\"", std::ranges::find(operators, node.op, &Operator::op)->symbol);
  }
}

void append_pieces(std::string& out, const Expression& node) {
  for (const Piecewise::Piece& piece : Piecewise::of(node).pieces) {
    out += say(", [{}, {}", json_value(piece.from), json_value(piece.origin));
    for (const double coefficient : piece.coefficients) out += ", " + json_value(coefficient);
    out += ']';
  }
}

void append(std::string& out, const Expression& node) {
  if (node.is_number()) return append_json_number(out, node.numbers[0]);
  out += '[' + head_of(node);
  for (const Expression& argument : node.arguments) append(out += ", ", argument);
  if (node.op == Op::piecewise) append_pieces(out, node);
  out += ']';
}

[[noreturn]] void refuse_operands(std::string_view head) {
  throw Damage{say("an expression has '{}' with operands that it does not take", excerpt(head))};
}

Piecewise read_pieces(Nodes pieces) {
  Piecewise function;
  for (const JsonNode& piece : pieces) {
    std::vector<double> numbers;
    for (const JsonNode& item : piece.items()) numbers.push_back(item.number());
    if (numbers.size() < 3) refuse_operands("piecewise");
    function.pieces.push_back({numbers[0], numbers[1], {numbers.begin() + 2, numbers.end()}});
    if (numbers.size() - 2 != function.pieces[0].coefficients.size()) refuse_operands("piecewise");
  }
  return function;
}

bool are_constants(std::span<const Expression> some) {
  return std::ranges::all_of(some, &Expression::is_constant);
}

bool is_resolved_cut(const Expression& call) {
  try {
    return Cut::of(call).at(call.arguments[0]) == call;
  } catch (const Error&) {
    return false;
  }
}

Expression applied(const std::string& head, std::vector<Expression> operands) {
  const auto* known = std::ranges::find(operators, head, &Operator::symbol);
  if (known != operators.end() && known->operands == operands.size()) {
    return Expression::apply(known->op, std::move(operands));
  }
  if (head == "in" && operands.size() > 1 && are_constants(std::span(operands).subspan(1))) {
    return Expression::apply(Op::in, std::move(operands));
  }
  const Function* function = find_function(head);
  const bool fits = head == "c" ? are_constants(operands)
                                : function && function->parameters.size() == operands.size();
  Expression call = Expression::call(head, std::move(operands));
  if (!fits || (head == "cut" && !is_resolved_cut(call))) refuse_operands(head);
  return call;
}

Expression read(const JsonNode& node, std::size_t depth) {
  if (!node.is_list()) return Expression::number(node.number());
  if (depth > deepest) throw Damage{"an expression is nested too deeply"};
  const std::vector<JsonNode> items = node.items();
  if (items.size() < 2) node.fail("an expression");
  const std::string& head = items[0].text();
  if (head == "text" && items.size() == 2) return Expression::quoted(items[1].text());
  if (head == "column" && items.size() == 2) return Expression::name(items[1].text());
  if (head == "piecewise" && items.size() > 2) {
    return read_pieces(Nodes(items).subspan(2)).at(read(items[1], depth + 1));
  }
  std::vector<Expression> operands;
  for (const JsonNode& item : Nodes(items).subspan(1)) operands.push_back(read(item, depth + 1));
  return applied(head, std::move(operands));
}

}  // namespace

std::string expression_json(const Expression& resolved) {
  std::string text;
  append(text, resolved);
  return text;
}

Expression read_expression(const JsonNode& node) { return read(node, 0); }

}  // namespace logitude
