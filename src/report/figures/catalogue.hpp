#pragma once

#include <string_view>

#include "report/figures/scene.hpp"
#include "report/wording.hpp"

namespace logitude {

/// One of `figures_of` the result, or the first if `figure` is empty. Throws a RequestError that
/// lists them if there is no such figure, or if it would be too large to read.
Scene scene_of(const Wording& words, std::string_view figure);

}  // namespace logitude
