#include "data/column_reader.hpp"

#include <algorithm>
#include <cstdint>

#include "base/missing.hpp"
#include "data/to_doubles.hpp"

namespace logitude {
namespace {

void blank_invalid(const Chunk& chunk, std::size_t first, std::size_t count, double* out) {
  for (std::size_t i = 0; i < count;) {
    const std::size_t bit = chunk.validity_offset + first + i;
    const std::uint8_t byte = chunk.validity[bit / 8];
    if (byte == 0xff) {
      i += 8 - (bit % 8);
      continue;
    }
    if ((byte >> (bit % 8) & 1) == 0) out[i] = missing;
    ++i;
  }
}

}  // namespace

ColumnReader::ColumnReader(const Column& column) : column_(&column) {
  std::size_t end = 0;
  for (const Chunk& chunk : column.chunks) ends_.push_back(end += chunk.size);
}

const double* ColumnReader::read(std::size_t first, std::size_t count, double* scratch) const {
  const bool is_text = column_->field.kind == Field::Kind::text;
  std::size_t index = std::ranges::upper_bound(ends_, first) - ends_.begin();
  for (std::size_t done = 0; done < count; ++index) {
    const Chunk& chunk = column_->chunks[index];
    const std::size_t offset = first + done - (ends_[index] - chunk.size);
    const std::size_t taken = std::min(count - done, chunk.size - offset);
    if (taken == count && !is_text && chunk.storage == Chunk::Storage::f64 && chunk.stride == 1 &&
        chunk.validity == nullptr) {
      return static_cast<const double*>(chunk.values) + offset;
    }
    to_doubles(chunk, offset, taken, is_text, scratch + done);
    if (chunk.validity != nullptr) blank_invalid(chunk, offset, taken, scratch + done);
    done += taken;
  }
  return scratch;
}

void ColumnReader::gather(std::span<const std::size_t> rows, double* out) const {
  for (std::size_t i = 0; i < rows.size(); ++i) out[i] = *read(rows[i], 1, out + i);
}

std::vector<double> values_of(const Column& column) {
  std::vector<double> values(column.size());
  const double* read = ColumnReader(column).read(0, values.size(), values.data());
  if (read != values.data()) std::copy_n(read, values.size(), values.data());
  return values;
}

}  // namespace logitude
