#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// Sets "aic" and "bic", unless the rows have sampling weights. A weighted likelihood grows with
/// the scale of the weights, so no fixed penalty suits it.
void add_information_criteria(const Fit& fit, Summary& summary);

/// Sets "cox_snell_r2" and "nagelkerke_r2", for a model that has McFadden's.
void add_pseudo_r2_family(const Fit& fit, Summary& summary);

}  // namespace logitude
