#pragma once

// Degrees of freedom may be infinite, which turns t into the normal and F into χ²/df.
namespace logitude {

double normal_quantile(double probability);

/// The half-width, in standard errors, of a two-sided interval.
double critical_value(double level, double degrees_of_freedom);
/// Two-sided.
double t_p_value(double statistic, double degrees_of_freedom);

double chi_squared_p_value(double statistic, double degrees_of_freedom);
double f_p_value(double statistic, double numerator_df, double denominator_df);

/// The logarithm of the binomial coefficient.
double log_choose(double n, double k);

}  // namespace logitude
