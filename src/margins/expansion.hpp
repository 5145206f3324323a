#pragma once

#include <deque>
#include <vector>

#include "estimates/inference.hpp"
#include "estimates/linearisation.hpp"
#include "margins/margin_pass.hpp"
#include "margins/margins.hpp"
#include "pass/runner.hpp"

namespace logitude {

/// An estimate to first order: its value, and how it moves with what it was computed from.
struct Expansion {
  struct Term {
    Leaf margin;
    double derivative = 0;
    double average = 0;
    double weight = 0;  ///< Of the margin's group.
  };

  double value = missing;
  Absence absence = Absence::none;
  /// In each source's parameters, through its margins too. Empty for a source that is not used.
  std::vector<Vector> gradients;
  std::vector<Term> margins;
};

/// Some sources' margins, evaluated: all that is needed to work out any estimate made of them.
class Evaluation {
 public:
  /// One pass for each source that has margins.
  Evaluation(const std::deque<Margins>& sources, const Runner& runner,
             Gradients gradients = Gradients::wanted);

  double value_of(const Estimate& estimate);
  /// Needs the gradients.
  Expansion expand(const Estimate& estimate);

 private:
  /// Null if the group has no rows.
  [[nodiscard]] const MarginTotals::Group* group_of(const Leaf& leaf) const;
  [[nodiscard]] double value_of(const Leaf& leaf) const;

  const std::deque<Margins>& sources_;
  std::vector<MarginTotals> totals_;
  Linearisation linearisation_;
};

}  // namespace logitude
