#pragma once

#include <span>
#include <vector>

#include "design/block_matrix.hpp"

namespace logitude {

/// The well-conditioned columns in which a design is fitted, and in which the delta method works.
///
/// Most columns are the design's own. One that nearly depends on earlier ones, as the cube of a
/// year does, is replaced by what they leave unexplained. One that wholly does is dropped.
struct WorkingBasis {
  struct Combination {
    std::size_t column = 0;
    Vector weights;  ///< On the design's columns: 1 on `column`, and 0 after it.

    template <class Archive>
    void serialize(Archive& archive) {
      archive(column, weights);
    }
  };

  std::size_t columns = 0;        ///< Of the design.
  std::vector<std::size_t> kept;  ///< The design column behind each parameter.
  std::vector<Combination> replaced;
  std::vector<Combination> dropped;  ///< Each is 0 in every row.
  Vector column_sizes;               ///< The root mean square of each design column.
  Vector parameter_sizes;            ///< And of each working column.

  /// The design's own columns, all of them.
  static WorkingBasis plain(std::size_t columns);

  [[nodiscard]] std::size_t parameters() const { return kept.size(); }
  /// A working matrix has the design's columns and then the replacements.
  [[nodiscard]] std::size_t working_columns() const { return columns + replaced.size(); }
  /// Each parameter's column in a working matrix.
  [[nodiscard]] std::vector<std::size_t> places() const;

  /// Parameters spread over the columns of a working matrix, with 0 for the unused ones.
  [[nodiscard]] Vector spread(std::span<const double> parameters) const;
  /// The design's coefficients, with 0 for the dropped ones.
  [[nodiscard]] Vector coefficients(std::span<const double> parameters) const;
  /// A gradient in the coefficients, as one in the parameters.
  [[nodiscard]] Vector gradient(std::span<const double> in_coefficients) const;
  /// Whether the data determine a quantity with this gradient in the coefficients.
  [[nodiscard]] bool identifies(std::span<const double> in_coefficients) const;
  /// The sum of the sizes of the columns in a combination, before they cancel.
  [[nodiscard]] double length(const Combination& combination) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(columns, kept, replaced, dropped, column_sizes, parameter_sizes);
  }
};

/// How far from orthogonal to a dropped combination a gradient may be, as a cosine.
inline constexpr double identification_tolerance = 1e-8;

/// Makes working matrices for one thread.
class WorkingReader {
 public:
  explicit WorkingReader(const WorkingBasis& basis);

  /// `x` with the replacements as more columns. Valid until the next call.
  const BlockMatrix& extend(const BlockMatrix& x);

 private:
  std::size_t columns_;
  std::vector<ByColumn> replacements_;
  Panel values_;
  BlockMatrix extended_;
};

}  // namespace logitude
