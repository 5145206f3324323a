#pragma once

#include "analysis/worksheet.hpp"

namespace logitude {

/// The lines of the table "coefficients".
std::vector<Line> coefficient_lines(const Margins& margins);
/// And of "odds_ratios". There are none unless the coefficients are log odds ratios.
std::vector<Line> odds_ratio_lines(const Margins& margins);
/// And of "variance": a random intercept's standard deviation and intraclass correlation.
std::vector<Line> variance_lines(const Margins& margins);

/// The covariance of the coefficients: a column "term", and a column for each term.
Table covariance_table(const Fit& fit);

}  // namespace logitude
