#include "formula/sequence.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/message.hpp"
#include "formula/lexer.hpp"

namespace logitude {

std::vector<double> sequence(double first, double last, double step, std::size_t most,
                             std::string_view what) {
  const double steps = std::floor(((last - first) / step) + 1e-10);
  if (step == 0 || !(steps >= 0)) {
    throw RequestError{say("In {}, steps of {} never lead from {} to {}.", what, number_text(step),
                           number_text(first), number_text(last))};
  }
  if (steps >= static_cast<double>(most)) {
    throw RequestError{say("{} stands for more than the limit of {} values. Take larger steps.",
                           what, with_commas(static_cast<double>(most)))};
  }
  const bool is_whole = first == std::floor(first) && step == std::floor(step);
  std::vector<double> values;
  for (int i = 0; i <= steps; ++i) {
    const double value = first + (i * step);
    if (is_whole) {
      values.push_back(value);
    } else {
      // The rounding error is relative to the ends, so it is only there that digits can be counted.
      const double size = std::max(std::abs(first), std::abs(last));
      const int places = 14 - static_cast<int>(std::log10(std::max(size, std::abs(step))));
      values.push_back(numeral_value(say("{:.{}f}", value, std::max(places, 0))).value_or(value) +
                       0.0);
    }
  }
  return values;
}

std::optional<std::vector<double>> stepped_range(std::string_view text, std::string_view what) {
  if (std::ranges::count(text, ':') != 2) return {};
  const std::size_t one = text.find(':'), two = text.rfind(':');
  const auto first = numeral_value(text.substr(0, one));
  const auto last = numeral_value(text.substr(one + 1, two - one - 1));
  const auto step = numeral_value(text.substr(two + 1));
  if (!first || !last || !step) return {};
  return sequence(*first, *last, *step, limits::grid_cells, what);
}

}  // namespace logitude
