#pragma once

#include <string>

#include "report/wording.hpp"

namespace logitude {

/// The part of a report in which a reader moves a baseline probability and sees what an odds ratio
/// does to it, with its script. Empty if no variable has an odds ratio of its own.
std::string explorer_of(const Wording& words);

}  // namespace logitude
