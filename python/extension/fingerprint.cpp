#include "fingerprint.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/parallel.hpp"
#include "data/column_reader.hpp"
#include "wide_hash.hpp"

namespace logitude::python {

std::vector<std::uint64_t> fingerprints(std::span<const Column> columns,
                                        const Resources& resources) {
  // The columns of a row-major matrix share their cache lines, so all take a block in turn.
  constexpr std::size_t block = 4096, stretch = 4 * block;
  const std::vector<ColumnReader> readers(columns.begin(), columns.end());
  std::vector<std::size_t> sizes;
  for (const Column& column : columns) sizes.push_back(column.size());
  const std::size_t rows = sizes.empty() ? 0 : std::ranges::max(sizes);

  const auto hash = __builtin_cpu_supports("avx2") ? wide_hash : XXH3_64bits_withSeed;
  std::vector<std::uint64_t> sums(columns.size());
  in_parallel(
      (rows + stretch - 1) / stretch, resources, "Reading", [&](std::size_t task, unsigned) {
        std::array<double, block> scratch;
        for (std::size_t first = task * stretch; first < (task + 1) * stretch; first += block) {
          for (std::size_t j = 0; j < columns.size(); ++j) {
            if (first >= sizes[j]) continue;
            const std::size_t count = std::min(block, sizes[j] - first);
            const double* values = readers[j].read(first, count, scratch.data());
            std::atomic_ref(sums[j]) += hash(values, count * sizeof(double), first);
          }
        }
      });
  return sums;
}

}  // namespace logitude::python
