#include "analysis/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "numeric/distributions.hpp"

namespace logitude {
namespace {

constexpr double most_bands = 10;

/// Rows with neighbouring fitted probabilities. Totals are weighted.
struct Band {
  double lowest = 0;
  double highest = 0;
  double weight = 0;
  double events = 0;
  double expected = 0;
  double squares = 0;  ///< Of the residuals.
  double observations = 0;
  /// How many independent rows of equal weight would tell as much.
  double effective_size = 0;
};

std::vector<Band> bands_of(std::span<const Risk> risks) {
  double total = 0;
  for (const Risk& risk : risks) total += risk.weight;
  std::vector<Band> bands;
  double below = 0, current = -1;
  for (const auto& [p, weight, events, observations] : risks) {
    // A band ends with the value that takes it to its share of the weight.
    const double tenth = std::min(std::floor((most_bands * below / total) + 1e-9), most_bands - 1);
    if (std::exchange(current, tenth) != tenth) bands.push_back({.lowest = p});
    Band& band = bands.back();
    band.highest = p;
    band.weight += weight;
    band.events += events;
    band.expected += weight * p;
    band.squares += (events * (1 - p) * (1 - p)) + ((weight - events) * p * p);
    band.effective_size = band.observations += observations;
    below += weight;
  }
  return bands;
}

/// Under weights and clusters, a band's count of rows does not say how certain its rate is. It can
/// be more certain, as where events were oversampled, but few clusters could only seem to make it
/// so.
void allow_for_design(std::span<Band> bands, const MarginRequest& fitted, const Sampling& sampling,
                      const Runner& runner) {
  ResidualPass pass{.fitted = fitted, .sampling = sampling};
  for (std::size_t b = 1; b < bands.size(); ++b) {
    pass.cuts.push_back(std::midpoint(bands[b - 1].highest, bands[b].lowest));
  }
  const Matrix variance = runner.reduce(pass).variance(sampling);
  pass.sampling = {};
  const Matrix by_row = sampling.has_units() ? runner.reduce(pass).variance({}) : variance;
  for (std::size_t b = 0; b < bands.size(); ++b) {
    Band& band = bands[b];
    const double larger = std::max(variance(b, b), by_row(b, b));
    if (larger > 0) band.effective_size = band.squares * band.weight / larger;
  }
}

std::pair<double, double> wilson_interval(double rate, double size, double level) {
  const double pull = std::pow(critical_value(level, infinity), 2) / size;
  const double reach = std::sqrt(pull * ((rate * (1 - rate)) + (pull / 4)));
  return {std::max(0.0, (rate + (pull / 2) - reach) / (1 + pull)),
          std::min(1.0, (rate + (pull / 2) + reach) / (1 + pull))};
}

Test hosmer_lemeshow(std::span<const Band> bands) {
  if (bands.size() < 3) return {};
  Test test{.statistic = 0, .df = static_cast<double>(bands.size() - 2)};
  for (const Band& band : bands) {
    const double predicted = band.expected / band.weight;
    if (predicted < 0 || predicted > 1) return {};
    const double gap = (band.events / band.weight) - predicted;
    if (gap != 0) test.statistic += band.effective_size * gap * gap / (predicted * (1 - predicted));
  }
  test.p_value = std::isinf(test.statistic) ? 0 : chi_squared_p_value(test.statistic, test.df);
  return test;
}

}  // namespace

Calibration calibration_of(std::span<const Risk> risks, const MarginRequest& fitted, const Fit& fit,
                           const Runner& runner) {
  std::vector<Band> bands = bands_of(risks);
  if (fit.specification.sample.weight || fit.sampling.has_units()) {
    allow_for_design(bands, fitted, fit.sampling, runner);
  }
  Calibration calibration{Table("calibration"), hosmer_lemeshow(bands)};
  Table& table = calibration.table;
  for (const Band& band : bands) {
    const double observed = band.events / band.weight;
    table.add_row("")
        .set("group", static_cast<double>(table.size()))
        .set("n", band.observations)
        .set("predicted", band.expected / band.weight)
        .set("observed", observed);
    const auto [low, high] = wilson_interval(observed, band.effective_size, fit.options().level);
    table.set("observed_low", low).set("observed_high", high);
  }
  return calibration;
}

}  // namespace logitude
