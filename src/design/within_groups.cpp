#include "design/within_groups.hpp"

#include <algorithm>

namespace logitude {
namespace {

void centre_column(double* values, std::span<const std::uint32_t> group_ends) {
  std::uint32_t first = 0;
  for (const std::uint32_t end : group_ends) {
    // Differences from one of the values are exact where a mean would round.
    const double origin = values[first];
    double sum = 0;
    for (std::uint32_t i = first; i < end; ++i) sum += values[i] - origin;
    const double mean = sum / (end - first);
    for (std::uint32_t i = first; i < end; ++i) values[i] = values[i] - origin - mean;
    first = end;
  }
}

}  // namespace

const BlockMatrix& WithinGroups::centre(const BlockMatrix& x,
                                        std::span<const std::uint32_t> group_ends) {
  const MutableArrays arrays = values_.with_room(spare_columns + columns_, x.rows);
  for (double* values : arrays) std::fill_n(values, x.rows, 0);
  double* const* column = &arrays[spare_columns];
  for (const BlockMatrix::Dense& entry : x.dense) {
    kernel::add_combination({&entry.values, 1}, &entry.scale, x.rows, column[entry.column]);
  }
  for (const kernel::Coded& entry : x.coded) {
    for (std::size_t i = 0; i < x.rows; ++i) {
      column[entry.columns[i]][i] += entry.scale * entry.value(i);
    }
  }
  centred_.rows = x.rows;
  centred_.dense = {{0, column[0]}};
  const auto add_centred = [&](std::int32_t j) {
    centre_column(column[j], group_ends);
    centred_.dense.push_back({j, column[j]});
  };
  for (std::size_t j = 1; j < columns_; ++j) add_centred(static_cast<std::int32_t>(j));
  const auto is_offset = [](const auto& entry) { return entry.column == offset_column; };
  if (std::ranges::any_of(x.dense, is_offset)) add_centred(offset_column);
  return centred_;
}

}  // namespace logitude
