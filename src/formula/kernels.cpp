#include "formula/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/missing.hpp"

namespace logitude {
namespace {

template <class Relation>
double compare(double a, double b) {
  const double holds = Relation{}(a, b) ? 1 : 0;
  return std::isunordered(a, b) ? missing : holds;
}

double logical_not(double a) { return compare<std::equal_to<>>(a, 0); }

// One false operand settles &, and one true operand settles |, even if the other is missing.
double logical_and(double a, double b) {
  const double unless_false = std::isunordered(a, b) ? missing : 1;
  const double unless_a = b == 0 ? 0 : unless_false;
  return a == 0 ? 0 : unless_a;
}

double logical_or(double a, double b) { return 1 - logical_and(logical_not(a), logical_not(b)); }

double power(double a, double b) { return std::isunordered(a, b) ? missing : std::pow(a, b); }

/// Counts the constants that each input has `Passed`, one constant at a time for all rows.
template <class Passed>
void count_passed(const Operands& operands) {
  const double* x = operands.inputs[0];
  double* __restrict out = operands.out;
  const std::size_t size = operands.size;
  for (std::size_t i = 0; i < size; ++i) out[i] = std::isnan(x[i]) ? missing : 0;
  for (const double constant : operands.constants) {
    for (std::size_t i = 0; i < size; ++i) out[i] += Passed{}(x[i], constant) ? 1 : 0;
  }
}

template <class Passed>
void interval(const Operands& operands) {
  count_passed<Passed>(operands);
  const auto breaks = static_cast<double>(operands.constants.size());
  for (double& value : std::span(operands.out, operands.size)) {
    const double unless_above = value == breaks ? missing : value;
    value = (value == 0 ? missing : unless_above) - 1;
  }
}

}  // namespace

RowKernel kernel_of(Expression::Op op) {
  using enum Expression::Op;
  switch (op) {
    case negate: return each_row<1, std::negate<>{}>;
    case add: return each_row<2, std::plus<>{}>;
    case subtract: return each_row<2, std::minus<>{}>;
    case multiply: return each_row<2, std::multiplies<>{}>;
    case divide: return each_row<2, std::divides<>{}>;
    case power: return each_row<2, logitude::power>;
    case equal: return each_row<2, compare<std::equal_to<>>>;
    case unequal: return each_row<2, compare<std::not_equal_to<>>>;
    case less: return each_row<2, compare<std::less<>>>;
    case less_or_equal: return each_row<2, compare<std::less_equal<>>>;
    case greater: return each_row<2, compare<std::greater<>>>;
    case greater_or_equal: return each_row<2, compare<std::greater_equal<>>>;
    case logical_not: return each_row<1, logitude::logical_not>;
    case logical_and: return each_row<2, logitude::logical_and>;
    case logical_or: return each_row<2, logitude::logical_or>;
    default: return nullptr;
  }
}

void look_up(const Operands& operands) {
  const double* position = operands.inputs[0];
  for (std::size_t i = 0; i < operands.size; ++i) {
    operands.out[i] =
        std::isnan(position[i]) ? missing : operands.constants[static_cast<int>(position[i])];
  }
}

void is_member(const Operands& operands) {
  constexpr std::size_t most_to_scan = 32;
  if (operands.constants.size() <= most_to_scan) return count_passed<std::equal_to<>>(operands);
  const double* x = operands.inputs[0];
  for (std::size_t i = 0; i < operands.size; ++i) {
    const double found = std::ranges::binary_search(operands.constants, x[i]) ? 1 : 0;
    operands.out[i] = std::isnan(x[i]) ? missing : found;
  }
}

void interval_closed_above(const Operands& operands) { interval<std::greater<>>(operands); }
void interval_closed_below(const Operands& operands) { interval<std::greater_equal<>>(operands); }

}  // namespace logitude
