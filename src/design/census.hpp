#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "design/tally.hpp"
#include "logitude/error.hpp"
#include "logitude/options.hpp"
#include "pass/runner.hpp"

namespace logitude {

/// A resolved expression, and what the user called it.
struct Named {
  std::string name;
  Expression expression;
};

/// What decides an analysis's rows, and what it wants to know of them.
struct CensusRequest {
  struct Subject : Named {
    std::size_t most_levels = 0;
  };

  std::optional<Expression> where;
  std::vector<Expression> restrictions;  ///< More conditions, which get no note.
  Missing missing = Missing::drop;
  std::vector<Named> required;  ///< A row is dropped if one of these is missing.
  std::optional<Named> frequency;
  std::optional<Named> weights;
  std::optional<std::pair<Named, Named>> counts;  ///< Of events and of non-events.
  std::vector<Subject> subjects;                  ///< To be tallied. Each must be finite.

  /// Makes `used` a subject, and requires its inputs, unless it handles their absence itself.
  void use(const Named& used, std::size_t most_levels, const Schema& schema);
};

/// The rows that an analysis can use, what was left out, and what their values are like.
struct Census {
  Sample sample;  ///< Its outcome is set only for grouped counts.
  std::size_t rows = 0;
  double observations = 0;  ///< n: rows, each as often as it is repeated.
  double weight = 0;
  std::vector<Note> notes;
  std::unordered_map<Expression, Tally, ExpressionHash> tallies;

  [[nodiscard]] const Tally& operator[](const Expression& subject) const {
    return tallies.at(subject);
  }
  [[nodiscard]] double standard_deviation(const Expression& subject) const;
};

/// One pass if every row is usable, and two if some are not.
Census take_census(const CensusRequest& request, const Runner& runner);

/// "in row 12, where wage is 0" or "in 6 rows, first row 12, …": the rows of `sample`, which has
/// some, and the inputs of `culprit` in the first.
std::string locate(const Sample& sample, const Expression& culprit, const Runner& runner);

}  // namespace logitude
