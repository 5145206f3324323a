#include "estimates/linearisation.hpp"

#include <algorithm>
#include <cmath>

namespace logitude {
namespace {

using Op = Estimate::Op;

/// An operation's result, and its derivatives in its first and last operands.
struct Local {
  double value, first, last;
};

/// Calls `use` with the operation as a function of two numbers. One that has a single operand takes
/// it as the last.
template <class Use>
void with_operation(Op op, const Use& use) {
  switch (op) {
    case Op::add: return use([](double a, double b) { return Local{a + b, 1, 1}; });
    case Op::subtract: return use([](double a, double b) { return Local{a - b, 1, -1}; });
    case Op::multiply: return use([](double a, double b) { return Local{a * b, b, a}; });
    case Op::divide: return use([](double a, double b) { return Local{a / b, 1 / b, -a / b / b}; });
    case Op::log: return use([](double, double b) { return Local{std::log(b), 0, 1 / b}; });
    case Op::exp: return use([](double, double b) { return Local{std::exp(b), 0, std::exp(b)}; });
    case Op::power:
      return use([](double a, double b) {
        return Local{std::pow(a, b), b * std::pow(a, b - 1), std::pow(a, b) * std::log(a)};
      });
    case Op::constant:
    case Op::leaf: return;
  }
}

}  // namespace

void Linearisation::compute(const Estimate& estimate, std::size_t cases,
                            const LeafValues& leaf_values) {
  const auto steps = estimate.steps();
  const MutableArrays values = values_.with_room(steps.size(), cases);
  const MutableArrays derivatives = derivatives_.with_room(steps.size(), cases);

  // Every step feeds one other. Going forward, it learns that one's derivative in it.
  for (std::size_t s = 0; s < steps.size(); ++s) {
    const Estimate::Step& step = steps[s];
    if (step.op == Op::constant) std::fill_n(values[s], cases, step.constant);
    if (step.op == Op::leaf) leaf_values(step.leaf, values[s]);
    with_operation(step.op, [&](const auto& operation) {
      const std::size_t first = s - std::max<std::size_t>(step.reach, 1);
      for (std::size_t i = 0; i < cases; ++i) {
        const Local local = operation(values[first][i], values[s - 1][i]);
        values[s][i] = local.value;
        derivatives[first][i] = local.first;
        derivatives[s - 1][i] = local.last;
      }
    });
  }

  // Going back, the chain rule makes that the derivative of the whole.
  std::fill_n(derivatives.back(), cases, 1);
  partials_.clear();
  for (std::size_t s = steps.size(); s-- > 0;) {
    const Estimate::Step& step = steps[s];
    if (step.op == Op::leaf) partials_.push_back({step.leaf, derivatives[s]});
    if (step.op == Op::leaf || step.op == Op::constant) continue;
    for (const std::size_t back : {std::size_t{1}, std::size_t{step.reach}}) {
      if (back == 0) continue;
      for (std::size_t i = 0; i < cases; ++i) derivatives[s - back][i] *= derivatives[s][i];
    }
  }
}

}  // namespace logitude
