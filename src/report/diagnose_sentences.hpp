#pragma once

#include <string>
#include <vector>

#include "report/wording.hpp"

namespace logitude {

/// What each check of a model found.
std::vector<std::string> diagnose_sentences(const Wording& words);

}  // namespace logitude
