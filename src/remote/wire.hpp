#pragma once

#include <any>
#include <functional>
#include <string>
#include <string_view>

#include "pass/runner.hpp"

// Passes and their results as bytes, for a runner whose rows are in another process. Both ends must
// be the same build.
namespace logitude::wire {

std::string encode(const AnyPass& pass);

/// Runs an encoded pass on the rows at hand, and encodes its results, merged if they can be.
std::string serve(std::string_view request, const Runner& runner);

/// Hands on the results that `serve` gave for `pass`, as `Runner::run` does.
void decode(const AnyPass& pass, std::string_view reply,
            const std::function<void(std::any)>& receive);

}  // namespace logitude::wire
