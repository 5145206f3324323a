#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace logitude {

/// `first`, `first + step` and so on, as far as `last`. Each is the decimal that a person would
/// expect, 0.3 and not 0.30000000000000004. A RequestError about `what` refuses a step that leads
/// away from `last`, and more than `most` values.
std::vector<double> sequence(double first, double last, double step, std::size_t most,
                             std::string_view what);

/// The values of "18:64:2", or nothing if `text` is not three numbers with colons between.
std::optional<std::vector<double>> stepped_range(std::string_view text, std::string_view what);

}  // namespace logitude
