#pragma once

#include <map>
#include <memory>
#include <vector>

#include "design/design_reader.hpp"
#include "margins/margin.hpp"

namespace logitude {

/// A margin on one block of rows. A row's gradient in the coefficients of index a is
///
///     in_index[a] × (its row of the design, less the parts that the scenario changes)
///         + Σ multiplier × (its row of a piece's matrix).
struct MarginRows {
  struct Piece {
    std::size_t index = 0;
    const BlockMatrix* matrix = nullptr;
    const double* multiplier = nullptr;
  };

  const double* value = nullptr;
  const double* complement = nullptr;  ///< If the margin asks for it.
  std::vector<Piece> pieces;
};

/// Evaluates a request's margins row by row. A scenario costs only the parts that it changes.
class MarginReader {
 public:
  MarginReader(const MarginRequest& request, RowReader& rows, DesignReader& designs);

  /// Writes `in_index`, with an array for each index. Derivatives are multiplied by `weight`, which
  /// may be null; values are not. The result lasts until the next call.
  const MarginRows& read(std::size_t margin, const double* weight, MutableArrays in_index);

  const BlockMatrix& design(std::size_t index) { return designs_.matrix(indices_[index].design); }
  /// The parts of the design that a margin's scenario changes, as they were.
  const BlockMatrix& changed(std::size_t margin, std::size_t index);
  /// And the columns that those parts reach.
  [[nodiscard]] const std::vector<std::int32_t>& changed_columns(std::size_t margin,
                                                                 std::size_t index) const;

 private:
  struct Changed {
    DesignReader::Handle parts;
    std::vector<std::int32_t> columns;
  };
  struct BoundIndex {
    DesignReader::Handle design;
    ByColumn coefficients;
    std::map<std::vector<std::size_t>, Changed> changes;  // By the parts' positions.
    Buffer whole;                                         // The index as observed.
    std::uint64_t serial = 0;
    Buffer rest;  // Less the parts of `rest_of`, which consecutive margins tend to share.
    const Changed* rest_of = nullptr;
  };
  /// One index of one margin.
  struct Plan {
    const Changed* changed;
    DesignReader::Handle replacement;
    std::vector<DesignReader::Handle> derivatives;  // Along each direction, then along both.
  };

  Plan plan(const Margin& margin, std::size_t index);
  void index_in_scenario(std::size_t index, const Plan& plan, double* out);
  void add_derivatives(const Margin& margin, std::span<const Plan> plans, MutableArrays in_index);
  void take_logarithm(const Margin& margin, MutableArrays in_index);
  /// Scratch arrays, one for each index, that last until the next margin.
  MutableArrays fresh();
  void respond(const Margin& margin, std::span<const Arrays> directions, double* value,
               MutableArrays gradient);

  const MarginRequest& request_;
  RowReader& rows_;
  DesignReader& designs_;
  std::unique_ptr<Response> response_;
  std::vector<BoundIndex> indices_;
  std::vector<std::vector<Plan>> plans_;

  Panel scratch_;
  std::size_t scratch_used_ = 0;
  Arrays at_;  // The indices in the current margin's scenario.
  double* value_ = nullptr;
  std::vector<MutableArrays> multipliers_;  // Of the derivative pieces, as in Plan::derivatives.
  MarginRows result_;
};

}  // namespace logitude
