#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "base/missing.hpp"

namespace logitude {

/// Counts values as they come, in fixed memory and without knowing their range beforehand. Bins are
/// a power of two wide, so that neighbours merge exactly when the range grows.
class Histogram {
 public:
  struct Bin {
    double low = 0;
    double high = 0;
    double count = 0;
  };
  static constexpr std::size_t most_bins = 64;

  /// Values that are not finite are left out.
  void add(std::span<const double> values);
  /// Those that are not empty, in order. With few values they are wider.
  [[nodiscard]] std::vector<Bin> bins() const;

 private:
  void widen_to(double width);

  double low_ = infinity;
  double high_ = -infinity;
  double width_ = 0;
  double first_ = 0;  // The first bin starts at this multiple of the width.
  std::array<double, most_bins> counts_{};
};

}  // namespace logitude
