#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fit/fit.hpp"
#include "logitude/compare.hpp"

namespace logitude {

/// The models to compare, checked against each other but not yet against data.
struct LineupRequest {
  /// Throws RequestError.
  LineupRequest(const std::vector<std::string>& formulas, const FitOptions& options,
                const CompareOptions& compared);

  std::vector<ModelRequest> models;  ///< Each kind in turn, and within it each formula.
  std::size_t kinds = 1;
  std::optional<Expression> split;

  [[nodiscard]] ColumnRequest columns() const;
};

/// Fitted models that can be compared: on the same rows, or with one design on different groups.
struct Lineup {
  std::vector<Fit> fits;
  std::size_t per_kind = 1;  ///< How many formulas, or groups.
  /// For groups, the model specified on all their rows, and not estimated.
  std::optional<Fit> whole;
  std::vector<Note> notes;  ///< About the common rows. Each fit has its own too.

  /// The model that this one is compared with, which for some is itself.
  [[nodiscard]] std::size_t baseline(std::size_t model) const {
    return per_kind == 1 ? 0 : model - (model % per_kind);
  }
};

Lineup fit_lineup(const LineupRequest& request, const Runner& runner);

}  // namespace logitude
