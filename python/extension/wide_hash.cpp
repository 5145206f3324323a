// Compiled for AVX2, with which xxHash keeps up with memory.
#include "wide_hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace logitude::python {

std::uint64_t wide_hash(const void* bytes, std::size_t size, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes, size, seed);
}

}  // namespace logitude::python
