#pragma once

#include <functional>
#include <vector>

#include "estimates/estimate.hpp"
#include "numeric/buffer.hpp"

namespace logitude {

/// A sum this small beside its terms is nothing but their rounding.
inline constexpr double cancellation = 1e-12;

/// Works out an estimate and its derivative in each leaf, for many cases at once: one average, a
/// block of rows, or a bootstrap's replicates.
class Linearisation {
 public:
  /// Writes a leaf's value in each case.
  using LeafValues = std::function<void(const Leaf& leaf, double* out)>;
  struct Partial {
    Leaf leaf;
    const double* derivative;
  };

  /// The results last until the next call.
  void compute(const Estimate& estimate, std::size_t cases, const LeafValues& leaf_values);

  [[nodiscard]] const double* value() const { return values_.arrays().back(); }
  /// A leaf that is used twice is here twice.
  [[nodiscard]] const std::vector<Partial>& partials() const { return partials_; }

 private:
  Panel values_;
  Panel derivatives_;
  std::vector<Partial> partials_;
};

}  // namespace logitude
