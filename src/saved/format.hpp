#pragma once

#include <string>
#include <string_view>

#include "fit/fit.hpp"

namespace logitude {

/// All of a fit that answers about other rows need. What describes its own rows is left out.
std::string fit_json(Fit fit);

/// Throws a DataError that speaks of `source`, unless the text holds a fit that is safe to use.
Fit read_fit(std::string_view text, std::string_view source);

}  // namespace logitude
