#include "formula/functions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/missing.hpp"
#include "data/calendar.hpp"
#include "formula/algebra.hpp"

namespace logitude {
namespace {

using Op = Expression::Op;
using Arguments = Function::Arguments;

Expression number(double value) { return Expression::number(value); }
Expression call(const char* name, const Expression& x) { return Expression::call(name, {x}); }

Expression choice(Expression test, Expression yes, Expression no) {
  if (yes == no) return yes;
  return Expression::call("ifelse", {std::move(test), std::move(yes), std::move(no)});
}

/// The derivative of pmin or pmax. At a tie it is the mean of the slopes on either side.
template <Op Wins>
Expression slope_of_winner(Arguments x, Arguments dx) {
  return choice(Expression::binary(Wins, x[0], x[1]), dx[0],
                choice(Expression::binary(Wins, x[1], x[0]), dx[1], (dx[0] + dx[1]) / number(2)));
}

Expression slope_of_logarithm(Expression of, double log_of_base, const Expression& inner) {
  return chained(number(1 / log_of_base) / std::move(of), inner);
}

double sign(double x) { return x > 0 ? 1 : (x < 0 ? -1 : x); }

double smaller(double a, double b) {
  const double least = std::min(a, b);
  return std::isunordered(a, b) ? missing : least;
}

double larger(double a, double b) { return -smaller(-a, -b); }

double if_else(double test, double yes, double no) {
  const double chosen = test == 0 ? no : yes;
  return std::isnan(test) ? missing : chosen;
}

/// Halves go to the even neighbour. The longer type sees that 0.15 is stored as less than a half.
double rounded(double x, double digits) {
  if (digits == 0) return std::nearbyint(x);
  const long double scale = std::pow(10.0, std::abs(std::round(digits)));
  return static_cast<double>(digits > 0 ? std::rint(x * scale) / scale
                                        : std::rint(x / scale) * scale);
}

const std::vector<Function> functions{
    {"log",
     {"x"},
     each_row<1, [](double x) { return std::log(x); }>,
     [](Arguments x, Arguments dx) { return slope_of_logarithm(x[0], 1, dx[0]); }},
    {"log2",
     {"x"},
     each_row<1, [](double x) { return std::log2(x); }>,
     [](Arguments x, Arguments dx) { return slope_of_logarithm(x[0], std::numbers::ln2, dx[0]); }},
    {"log10",
     {"x"},
     each_row<1, [](double x) { return std::log10(x); }>,
     [](Arguments x, Arguments dx) { return slope_of_logarithm(x[0], std::numbers::ln10, dx[0]); }},
    {"log1p",
     {"x"},
     each_row<1, [](double x) { return std::log1p(x); }>,
     [](Arguments x, Arguments dx) { return slope_of_logarithm(number(1) + x[0], 1, dx[0]); }},
    {"sqrt",
     {"x"},
     each_row<1, [](double x) { return std::sqrt(x); }>,
     [](Arguments x, Arguments dx) { return chained(number(0.5) / call("sqrt", x[0]), dx[0]); }},
    {"exp",
     {"x"},
     each_row<1, [](double x) { return std::exp(x); }>,
     [](Arguments x, Arguments dx) { return chained(call("exp", x[0]), dx[0]); }},
    {"abs",
     {"x"},
     each_row<1, [](double x) { return std::abs(x); }>,
     [](Arguments x, Arguments dx) { return chained(call("sign", x[0]), dx[0]); }},
    {"pmin", {"x", "y"}, each_row<2, smaller>, slope_of_winner<Op::less>},
    {"pmax", {"x", "y"}, each_row<2, larger>, slope_of_winner<Op::greater>},
    {"ifelse",
     {"test", "yes", "no"},
     each_row<3, if_else>,
     [](Arguments x, Arguments dx) { return choice(x[0], dx[1], dx[2]); }},
    {"as.numeric",
     {"x"},
     each_row<1, [](double x) { return x; }>,
     [](Arguments /*x*/, Arguments dx) { return dx[0]; }},
    {"sign", {"x"}, each_row<1, sign>},
    {"floor", {"x"}, each_row<1, [](double x) { return std::floor(x); }>},
    {"ceiling", {"x"}, each_row<1, [](double x) { return std::ceil(x); }>},
    {"round", {"x", "digits"}, each_row<2, rounded>},
    {"is.na", {"x"}, each_row<1, [](double x) { return std::isnan(x) ? 1.0 : 0.0; }>},
    {"year", {"x"}, each_row<1, year_of>},
    {"cut", {"x", "breaks", "labels", "include.lowest", "right"}},
};

}  // namespace

const Function* find_function(std::string_view name) {
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? nullptr : &*found;
}

std::vector<std::string> function_names() {
  std::vector<std::string> names;
  for (const Function& function : functions) names.emplace_back(function.name);
  return names;
}

Expression chained(const Expression& outer, const Expression& inner) {
  if (inner.is_call("ifelse")) {
    const Expression is_flat = Expression::binary(Op::equal, inner, number(0));
    return choice(is_flat, number(0), outer * inner);
  }
  return outer * inner;
}

}  // namespace logitude
