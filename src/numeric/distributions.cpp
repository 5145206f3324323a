#include "numeric/distributions.hpp"

#include <cmath>
#include <numbers>

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include "base/missing.hpp"

namespace logitude {
namespace {

namespace math = boost::math;
// A result without an estimate is NaN and stays so.
using Policy = math::policies::policy<math::policies::promote_double<false>,
                                      math::policies::domain_error<math::policies::ignore_error>,
                                      math::policies::overflow_error<math::policies::ignore_error>>;

}  // namespace

double normal_quantile(double probability) {
  return -std::numbers::sqrt2 * math::erfc_inv(2 * probability, Policy());
}

double critical_value(double level, double degrees_of_freedom) {
  const double tail = (1 - level) / 2;
  if (std::isinf(degrees_of_freedom)) return -normal_quantile(tail);
  return -quantile(math::students_t_distribution<double, Policy>(degrees_of_freedom), tail);
}

double t_p_value(double statistic, double degrees_of_freedom) {
  if (std::isinf(degrees_of_freedom)) return std::erfc(std::abs(statistic) / std::numbers::sqrt2);
  return f_p_value(statistic * statistic, 1, degrees_of_freedom);
}

double chi_squared_p_value(double statistic, double degrees_of_freedom) {
  if (std::isnan(statistic) || degrees_of_freedom <= 0) return missing;
  if (std::isinf(statistic)) return 0;
  return math::gamma_q(degrees_of_freedom / 2, std::max(statistic, 0.0) / 2, Policy());
}

double f_p_value(double statistic, double numerator_df, double denominator_df) {
  const double scaled = statistic * numerator_df;
  if (std::isinf(denominator_df)) return chi_squared_p_value(scaled, numerator_df);
  if (std::isnan(scaled) || numerator_df <= 0 || denominator_df <= 0) return missing;
  // Of the two equal forms, the one whose argument is not close to 1.
  const double total = denominator_df + scaled;
  return scaled < denominator_df
             ? math::ibetac(numerator_df / 2, denominator_df / 2, scaled / total, Policy())
             : math::ibeta(denominator_df / 2, numerator_df / 2, denominator_df / total, Policy());
}

double log_choose(double n, double k) {
  int sign = 0;  // std::lgamma would keep it in a variable that all threads share.
  return lgamma_r(n + 1, &sign) - lgamma_r(k + 1, &sign) - lgamma_r(n - k + 1, &sign);
}

}  // namespace logitude
