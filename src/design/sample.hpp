#pragma once

#include <optional>

#include "formula/expression.hpp"

namespace logitude {

/// Which rows count, what happened in each, and how much each weighs. It is a rule and not a list
/// of rows, so it costs no memory and applies to any part of the data.
struct Sample {
  std::optional<Expression> keep;
  /// 0 or 1, a multinomial outcome's position, or with `non_events` the number of events.
  Expression outcome = Expression::number(0);
  std::optional<Expression> non_events;
  std::optional<Expression> frequency;  ///< How many times a row is repeated.
  std::optional<Expression> weight;     ///< Its sampling weight.
  /// What tells apart the groups of rows that the model takes together.
  std::optional<Expression> group;
  /// Whether a pass over whole groups leaves out those that have only one outcome.
  bool drops_constant_groups = false;

  /// Those of these rows that meet `condition`.
  [[nodiscard]] Sample where(Expression condition) const {
    Sample narrower = *this;
    narrower.keep = keep ? Expression::apply(Expression::Op::logical_and, {*keep, condition})
                         : std::move(condition);
    return narrower;
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(keep, outcome, non_events, frequency, weight, group, drops_constant_groups);
  }
};

}  // namespace logitude
