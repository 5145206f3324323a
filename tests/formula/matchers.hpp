#pragma once

#include <vector>

#include <gmock/gmock.h>

namespace logitude::testing {

/// Matches these values, with NaN equal to NaN.
inline auto are(const std::vector<double>& expected, double tolerance = 1e-13) {
  return ::testing::Pointwise(::testing::NanSensitiveDoubleNear(tolerance), expected);
}

}  // namespace logitude::testing
