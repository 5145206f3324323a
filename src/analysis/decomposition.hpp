#pragma once

#include "analysis/lineup.hpp"

namespace logitude {

/// For the models of a lineup that are nested, adds two tables:
///
/// "nested" tests each model against the first of its kind and against the one before it, and says
/// by how much σ shrank. "decomposition" splits the change in each coefficient, between a model and
/// the first of its kind, into rescaling and confounding (Karlson, Holm and Breen).
void add_nested_models(const Lineup& lineup, const Runner& runner, Result& result);

}  // namespace logitude
