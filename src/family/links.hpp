#pragma once

#include <span>

#include "family/link.hpp"

namespace logitude {

/// Every link that `--model` can name.
std::span<const Link> links();

}  // namespace logitude
