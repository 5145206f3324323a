#pragma once

#include <string>

#include "report/wording.hpp"

namespace logitude {

/// For a paper: the model, the sample, the design, the scale and the intervals. Empty if the
/// result has no model.
std::string methods_paragraph(const Wording& words);

/// For a paper: the sample and the findings.
std::string results_paragraph(const Wording& words);

}  // namespace logitude
