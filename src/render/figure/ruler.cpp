#include "render/figure/ruler.hpp"

#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "data/calendar.hpp"
#include "report/numerals.hpp"

namespace logitude {
namespace {

constexpr double slack = 1e-9;  // Of a step or of the range, for rounding.
constexpr double most_ticks = 9;

std::string label_of(double value, int places) {
  const double size = std::abs(value);
  if (size == 0) return "0";
  if (size >= 1e10 || size < 1e-5) return typeset(say("{:.10g}", value));
  // Four digits may be a year.
  return typeset(size >= 1e4 && places <= 0 ? with_commas(value)
                                            : say("{:.{}f}", value, std::max(places, 0)));
}

/// 1, 2, 5, 10, 20 and so on, from `rank` 0.
double round_step(int rank) {
  const int power = static_cast<int>(std::floor(rank / 3.0));
  return std::array{1, 2, 5}[static_cast<std::size_t>(rank - (3 * power))] * std::pow(10.0, power);
}

int places_of(double step) { return -static_cast<int>(std::floor(std::log10(step) + slack)); }

}  // namespace

void Extent::cover(double value, const PlotAxis& axis) {
  const bool is_logarithmic = axis.kind == PlotAxis::Kind::logarithmic;
  if (!(std::abs(value) < 1e300) || (is_logarithmic && value < 1e-300)) return;
  low = std::min(low, value);
  high = std::max(high, value);
}

Ruler::Ruler(const PlotAxis& axis, Extent extent, double length, Direction direction)
    : is_logarithmic_(axis.kind == PlotAxis::Kind::logarithmic), length_(length) {
  extent.cover(axis.guide, axis);
  if (extent.low > extent.high) extent = {1, 1};
  low_ = std::isfinite(axis.low) && (axis.low > 0 || !is_logarithmic_) ? axis.low : extent.low;
  high_ = std::isfinite(axis.high) ? axis.high : extent.high;
  if (high_ - low_ <= 1e-3 * std::abs(low_) && (std::isnan(axis.low) || high_ - low_ <= 0)) {
    const double margin = low_ == 0 ? 1 : std::abs(low_) / 10;
    if (low_ != 0 || std::isnan(axis.low)) low_ -= margin;
    high_ += margin;
  }
  if (is_logarithmic_) {
    const double margin = std::min(std::exp((std::log(high_) - std::log(low_)) / 25), 1e5);
    if (std::isnan(axis.low)) low_ /= margin;
    if (std::isnan(axis.high)) high_ *= margin;
    if (high_ > 2.5 * low_) choose_logarithmic(direction);
    if (high_ <= 2.5 * low_) choose_linear({.low = low_, .high = high_}, direction);
  } else if (axis.kind == PlotAxis::Kind::dates) {
    choose_dates(direction);
  } else {
    choose_linear(axis, direction);
  }
}

double Ruler::operator()(double value) const {
  if (!is_logarithmic_) return length_ * (value - low_) / (high_ - low_);
  return length_ * (std::log(value) - std::log(low_)) / (std::log(high_) - std::log(low_));
}

bool Ruler::shows(double value) const {
  const double share = (*this)(value) / length_;
  return share >= -slack && share <= 1 + slack;
}

double Ruler::widest_label() const {
  double widest = 0;
  for (const Tick& tick : ticks_) widest = std::max(widest, TextBlock(tick.text, face).width());
  return widest;
}

bool Ruler::has_room(Direction direction) const {
  const double needed = direction == Direction::up ? 2.2 * face.size : widest_label() + face.size;
  for (std::size_t i = 1; i < ticks_.size(); ++i) {
    if ((*this)(ticks_[i].value) - (*this)(ticks_[i - 1].value) < needed) return false;
  }
  return static_cast<double>(ticks_.size()) <= most_ticks + 1;
}

void Ruler::choose_linear(const PlotAxis& axis, Direction direction) {
  const double low = low_;
  const double high = high_;
  int rank = 3 * static_cast<int>(std::floor(std::log10((high - low) / most_ticks)));
  while (round_step(rank) < (high - low) / (most_ticks - 1)) ++rank;
  for (const int last = rank + 6; rank < last; ++rank) {
    const double step = round_step(rank);
    if (std::isnan(axis.low)) low_ = step * std::floor((low / step) + slack);
    if (std::isnan(axis.high)) high_ = step * std::ceil((high / step) - slack);
    ticks_.clear();
    const double first = std::ceil((low_ / step) - slack);
    for (int i = 0; i <= 2 * most_ticks && first + i <= (high_ / step) + slack; ++i) {
      ticks_.push_back({(first + i) * step, label_of((first + i) * step, places_of(step))});
    }
    if (has_room(direction)) return;
  }
}

void Ruler::choose_logarithmic(Direction direction) {
  const auto lowest = static_cast<int>(std::floor(std::log10(low_)));
  const auto highest = static_cast<int>(std::ceil(std::log10(high_)));
  const auto fits = [&](const std::vector<double>& multiples, int stride) {
    ticks_.clear();
    for (int power = lowest; power <= highest; ++power) {
      for (const double multiple : multiples) {
        const double value = multiple * std::pow(10.0, power);
        const int places = (multiple == 1.5 ? 1 : 0) - power;
        if (power % stride == 0 && shows(value)) ticks_.push_back({value, label_of(value, places)});
      }
    }
    return has_room(direction);
  };
  if (fits({1, 1.5, 2, 3, 5, 7}, 1) || fits({1, 2, 5}, 1) || fits({1, 3}, 1)) return;
  for (int rank = 0; !fits({1}, static_cast<int>(round_step(rank)));) ++rank;
}

void Ruler::choose_dates(Direction direction) {
  constexpr double fewest_days_for_months = 90;
  const bool is_calendar = year_of(low_) >= 1 && year_of(high_) <= 9999;
  if (!is_calendar) return choose_linear({.low = low_, .high = high_}, direction);
  if (high_ - low_ < fewest_days_for_months) {
    for (const int days : {1, 2, 7, 14, 28, 56, 112}) {
      ticks_.clear();
      for (auto day = static_cast<int>(std::ceil(low_)); day <= high_; day += days) {
        ticks_.push_back({static_cast<double>(day), iso_date(day)});
      }
      if (ticks_.empty()) ticks_.push_back({low_, iso_date(low_)});
      if (has_room(direction)) return;
    }
  }
  for (const int months : {1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 12000, 60000}) {
    ticks_.clear();
    const int first = static_cast<int>(year_of(low_)) * 12 / months * months;
    for (int month = first; month <= 12 * year_of(high_) + 11; month += months) {
      const std::string text = say("{:04}-{:02}", month / 12, (month % 12) + 1);
      const double day = parse_iso_date(text + "-01").value_or(missing);
      if (shows(day)) ticks_.push_back({day, months < 12 ? text : text.substr(0, 4)});
    }
    if (has_room(direction)) return;
  }
}

}  // namespace logitude
