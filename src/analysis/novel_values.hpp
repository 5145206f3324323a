#pragma once

#include <span>
#include <string>
#include <vector>

#include "fit/fit.hpp"
#include "pass/runner.hpp"

namespace logitude {

/// Looks in the rows of a census for values that the fit never met. One that would need a
/// coefficient of its own, or a group of `by`, is a DataError. The others get a note.
void check_novel_values(const Fit& fit, const Census& census, std::span<const std::string> by,
                        const Runner& runner, std::vector<Note>& notes);

}  // namespace logitude
