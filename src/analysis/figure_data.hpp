#pragma once

#include "logitude/result.hpp"

// What figures need and tables do not show.
namespace logitude {

class MarginGrid;
class Runner;
struct Fit;

/// Adds "rug": where the rows lie along each continuous variable that the grid sets to several
/// values. Its columns are "term", "value" and "weight".
void add_rugs(const Fit& fit, const MarginGrid& grid, const Runner& runner, Result& result);

/// Adds "curves", the average probability over the range of each of the first few continuous
/// variables, and their rugs.
void add_curves(const Fit& fit, const Runner& runner, Result& result);

/// "logit", "probit" and "lpm" against "index", scaled to the same slope at one half. It is
/// Figure 1 of Norton and Dowd (2018).
Table response_curves();

}  // namespace logitude
