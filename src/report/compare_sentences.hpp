#pragma once

#include <string>
#include <vector>

#include "report/wording.hpp"

namespace logitude {

/// What changed between models and why, or how groups differ.
std::vector<std::string> compare_sentences(const Wording& words);

}  // namespace logitude
