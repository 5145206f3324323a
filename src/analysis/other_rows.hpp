#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fit/fit.hpp"
#include "logitude/model.hpp"
#include "pass/runner.hpp"

namespace logitude {

/// The columns that a fit's predictors are made of, as they were when it was fitted.
Schema inputs_of(const Fit& fit);

/// Moves a fit to rows that it need not have seen, for one question.
///
/// The estimates, and what the fit knows of its variables, stay as they are. The rule for which
/// rows count is made afresh, and needs neither the outcome nor anything of the study's design.
class OtherRows {
 public:
  OtherRows(const Fit& fit, RowOptions options, MarginOptions question);

  [[nodiscard]] ColumnRequest columns() const;
  /// Lets go of the fit's weights if they need this column, which the data lack. False if the
  /// question cannot do without it.
  bool do_without(const std::string& column);
  /// The kinds that the fit knows its columns by.
  [[nodiscard]] const Schema& inputs() const { return inputs_; }
  /// Throws DataError for a row that the fit has no answer for.
  [[nodiscard]] Fit moved_to(const Runner& runner) const;

 private:
  [[nodiscard]] CensusRequest census_request(const Schema& schema) const;
  void add_notes(const Census& census, std::vector<Note>& notes) const;

  const Fit& fit_;
  RowOptions options_;
  MarginOptions question_;
  Schema inputs_;
  // As typed.
  std::optional<Expression> where_, frequency_, weights_, counts_;
  std::vector<std::string> absent_;
};

}  // namespace logitude
