#include "data/packed_chunk.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

#include "data/recode.hpp"

namespace logitude {
namespace {

using Storage = Chunk::Storage;

struct alignas(8) Header {
  std::size_t size = 0;
  Storage storage = Storage::f64;
  std::uint32_t has_gaps = 0;  // A bitmap then follows the values.

  [[nodiscard]] std::size_t bitmap() const { return sizeof(Header) + (size * width_of(storage)); }
  [[nodiscard]] std::size_t bytes() const {
    return (bitmap() + (has_gaps != 0 ? (size + 7) / 8 : 0) + 7) / 8 * 8;
  }
};

Header header_for(const Chunk& chunk) {
  constexpr double largest = std::numeric_limits<std::int32_t>::max();
  double reach = 0;
  std::size_t gaps = 0, misfits = 0;
  for_each_block({{}, {chunk}}, [&](std::span<const double> values) {
    if (misfits > 0 && chunk.validity == nullptr) return;  // Nothing more could change the header.
    for (const double value : values) {
      const double size = std::isnan(value) ? 0 : std::min(std::abs(value), largest);
      gaps += std::isnan(value) ? 1 : 0;
      misfits += size != static_cast<std::int32_t>(size) ? 1 : 0;
      reach = std::max(reach, size);
    }
  });
  const Storage whole = reach < 128 ? Storage::i8 : reach < 32'768 ? Storage::i16 : Storage::i32;
  // Single precision stays as it is, since codes for missing are compared in it.
  const bool stays = misfits > 0 || reach == largest || chunk.storage == Storage::f32;
  const bool gaps_are_nan = stays && chunk.validity == nullptr;
  return {chunk.size, stays ? chunk.storage : whole, gaps > 0 && !gaps_are_nan ? 1U : 0U};
}

template <class Whole>
void narrow(const Chunk& chunk, char* bytes) {
  auto* out = reinterpret_cast<Whole*>(bytes);
  for_each_block({{}, {chunk}}, [&](std::span<const double> values) {
    out = std::ranges::transform(values, out, [](double value) {
            return static_cast<Whole>(std::isnan(value) ? 0 : value);
          }).out;
  });
}

void copy_values(const Chunk& chunk, char* out) {
  const auto width = static_cast<std::ptrdiff_t>(width_of(chunk.storage));
  const auto* values = static_cast<const char*>(chunk.values);
  if (chunk.stride == 1) return static_cast<void>(std::copy_n(values, chunk.size * width, out));
  for (std::ptrdiff_t row = 0; std::cmp_less(row, chunk.size); ++row) {
    std::copy_n(values + (row * chunk.stride * width), width, out + (row * width));
  }
}

}  // namespace

std::size_t width_of(Storage storage) {
  constexpr std::array<std::size_t, 10> widths{8, 4, 8, 4, 2, 1, 8, 4, 2, 1};
  return widths[static_cast<std::size_t>(storage)];
}

std::string packed(const Chunk& chunk) {
  const Header header = header_for(chunk);
  std::string bytes(header.bytes(), '\0');
  std::memcpy(bytes.data(), &header, sizeof header);
  char* values = bytes.data() + sizeof header;
  if (header.storage == chunk.storage) {
    copy_values(chunk, values);
  } else if (header.storage == Storage::i8) {
    narrow<std::int8_t>(chunk, values);
  } else if (header.storage == Storage::i16) {
    narrow<std::int16_t>(chunk, values);
  } else {
    narrow<std::int32_t>(chunk, values);
  }
  if (header.has_gaps == 0) return bytes;
  auto* bitmap = reinterpret_cast<std::uint8_t*>(bytes.data() + header.bitmap());
  std::size_t row = 0;
  for_each_value({{}, {chunk}}, [&](double value) {
    bitmap[row / 8] |= static_cast<int>(!std::isnan(value)) << (row % 8);
    ++row;
  });
  return bytes;
}

Chunk unpacked(std::string_view bytes, const char* copy, std::shared_ptr<const void> owner) {
  Header header;
  std::memcpy(&header, bytes.data(), sizeof header);
  const auto* bitmap = reinterpret_cast<const std::uint8_t*>(copy + header.bitmap());
  return {.values = copy + sizeof header,
          .size = header.size,
          .storage = header.storage,
          .validity = header.has_gaps != 0 ? bitmap : nullptr,
          .owner = std::move(owner)};
}

}  // namespace logitude
