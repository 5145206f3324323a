#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "render/figure/type.hpp"
#include "report/figures/scene.hpp"

namespace logitude {

/// The values that an axis must show.
struct Extent {
  double low = infinity;
  double high = -infinity;

  /// Passes over a value that has no place on `axis`.
  void cover(double value, const PlotAxis& axis);
};

/// An axis of a given length, with its range and as many round ticks as have room.
class Ruler {
 public:
  struct Tick {
    double value = 0;
    std::string text;
  };
  enum class Direction { across, up };
  static constexpr Face face{.size = 8};

  Ruler(const PlotAxis& axis, Extent extent, double length, Direction direction);

  /// How far along a value is, in points. It may be off either end, or NaN.
  [[nodiscard]] double operator()(double value) const;
  [[nodiscard]] bool shows(double value) const;
  [[nodiscard]] double length() const { return length_; }
  [[nodiscard]] const std::vector<Tick>& ticks() const { return ticks_; }
  [[nodiscard]] double widest_label() const;

 private:
  [[nodiscard]] bool has_room(Direction direction) const;
  void choose_linear(const PlotAxis& axis, Direction direction);
  void choose_logarithmic(Direction direction);
  void choose_dates(Direction direction);

  bool is_logarithmic_;
  double length_;
  double low_;
  double high_;
  std::vector<Tick> ticks_;
};

}  // namespace logitude
