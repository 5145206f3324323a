#include "analysis/table_tests.hpp"

#include <cmath>

#include "numeric/distributions.hpp"

namespace logitude {
namespace {

Test chi_squared(double statistic, std::size_t df) {
  const auto degrees = static_cast<double>(df);
  if (df == 0 || std::isnan(statistic)) return {};
  return {statistic, degrees, chi_squared_p_value(statistic, degrees)};
}

/// The events in the group that give `table`'s margins the odds ratio `ratio`: a quadratic's root.
double fitted_events(const TwoByTwo& table, double ratio) {
  const double size = table.group.total(), events = table.events();
  const double linear = table.reference.total() - events + (ratio * (size + events));
  const double constant = ratio * size * events;
  return 2 * constant / (linear + std::sqrt((linear * linear) - (4 * (ratio - 1) * constant)));
}

}  // namespace

Test pearson_test(std::span<const OutcomeCounts> groups) {
  OutcomeCounts all;
  for (const OutcomeCounts& group : groups) all += group;
  const double p = all.events / all.total(), q = all.others / all.total();
  double statistic = 0;
  for (const OutcomeCounts& group : groups) {
    statistic += std::pow(group.events - (p * group.total()), 2) / (p * q * group.total());
  }
  return chi_squared(statistic, groups.size() - 1);
}

CommonOddsRatio common_odds_ratio(std::span<const TwoByTwo> strata) {
  double r = 0, s = 0, pr = 0, ps_qr = 0, qs = 0;
  for (const TwoByTwo& table : strata) {
    const auto& [group, reference] = table;
    const double with = group.events * reference.others / table.total();
    const double against = group.others * reference.events / table.total();
    const double p = (group.events + reference.others) / table.total();
    r += with;
    s += against;
    pr += p * with;
    ps_qr += (p * against) + ((1 - p) * with);
    qs += (1 - p) * against;
  }
  return {r / s, ((pr / (r * r)) + (ps_qr / (r * s)) + (qs / (s * s))) / 2};
}

Test mantel_haenszel_test(std::span<const TwoByTwo> strata) {
  double excess = 0, variance = 0;
  for (const TwoByTwo& table : strata) {
    const double n = table.total(), p = table.events() / n;
    excess += table.group.events - (p * table.group.total());
    variance += table.group.total() * table.reference.total() * p * (1 - p) / (n - 1);
  }
  return chi_squared(excess * excess / variance, 1);
}

Test breslow_day_test(std::span<const TwoByTwo> strata, double common) {
  double statistic = 0, all_excess = 0, all_variance = 0;
  for (const TwoByTwo& table : strata) {
    const double a = fitted_events(table, common), c = table.events() - a;
    const double variance = 1 / ((1 / a) + (1 / (table.group.total() - a)) + (1 / c) +
                                 (1 / (table.reference.total() - c)));
    const double excess = table.group.events - a;
    statistic += excess * excess / variance;
    all_excess += excess;
    all_variance += variance;
  }
  return chi_squared(std::fdim(statistic, all_excess * all_excess / all_variance),
                     strata.size() - 1);
}

bool is_informative(const TwoByTwo& stratum) {
  return stratum.group.total() > 0 && stratum.reference.total() > 0 && stratum.events() > 0 &&
         stratum.group.others + stratum.reference.others > 0;
}

}  // namespace logitude
