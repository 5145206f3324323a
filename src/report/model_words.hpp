#pragma once

#include <string>
#include <vector>

#include "report/wording.hpp"

namespace logitude {

/// The result's heading, which says which value is the event: "Logit of insured (event: yes)".
std::string title_of(const Wording& words);

/// The lines under the heading: the formula, the sample and the kind of standard errors.
std::vector<std::string> details_of(const Wording& words);

/// "standard errors clustered by household".
std::string standard_errors_of(const ModelDescription& model, const Wording& words);

}  // namespace logitude
