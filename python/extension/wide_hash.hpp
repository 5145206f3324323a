#pragma once

#include <cstddef>
#include <cstdint>

namespace logitude::python {

/// XXH3, for a processor that has AVX2.
std::uint64_t wide_hash(const void* bytes, std::size_t size, std::uint64_t seed);

}  // namespace logitude::python
