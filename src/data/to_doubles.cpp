#include "data/to_doubles.hpp"

#include "base/missing.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "data/to_doubles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/cache_control.h>
#include "numeric/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace logitude::HWY_NAMESPACE {
namespace {

/// Plain loops, which the compiler widens for each target.
template <class T>
void convert(const Chunk& chunk, std::size_t first, std::size_t count, double* HWY_RESTRICT out) {
  const std::ptrdiff_t stride = chunk.stride;
  const T* values =
      static_cast<const T*>(chunk.values) + (static_cast<std::ptrdiff_t>(first) * stride);
  if (stride != 1) {
    for (std::size_t i = 0; i < count; ++i)
      out[i] = values[static_cast<std::ptrdiff_t>(i) * stride];
    return;
  }
  for (std::size_t i = 0; i < count; ++i) out[i] = values[i];
  // The next block is likely to be wanted, and can arrive while this one is worked on.
  for (std::size_t i = 0; i < count; i += 64 / sizeof(T)) hwy::Prefetch(values + count + i);
}

void convert_any(const Chunk& chunk, std::size_t first, std::size_t count, double* out) {
  using enum Chunk::Storage;
  switch (chunk.storage) {
    case f64: return convert<double>(chunk, first, count, out);
    case f32: return convert<float>(chunk, first, count, out);
    case i64: return convert<std::int64_t>(chunk, first, count, out);
    case i32: return convert<std::int32_t>(chunk, first, count, out);
    case i16: return convert<std::int16_t>(chunk, first, count, out);
    case i8: return convert<std::int8_t>(chunk, first, count, out);
    case u64: return convert<std::uint64_t>(chunk, first, count, out);
    case u32: return convert<std::uint32_t>(chunk, first, count, out);
    case u16: return convert<std::uint16_t>(chunk, first, count, out);
    case u8: return convert<std::uint8_t>(chunk, first, count, out);
  }
}

void to_doubles(const Chunk& chunk, std::size_t first, std::size_t count, bool levels,
                double* out) {
  convert_any(chunk, first, count, out);
  if (!levels) return;
  for_lanes(count, [=](auto at) HWY_ATTR {
    const Lanes level = at.load(out);
    at.store(hn::IfThenElse(level == all(-1), all(missing), level), out);
  });
}

}  // namespace
}  // namespace logitude::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace logitude {

HWY_EXPORT(to_doubles);

void to_doubles(const Chunk& chunk, std::size_t first, std::size_t count, bool levels,
                double* out) {
  HWY_DYNAMIC_DISPATCH(to_doubles)(chunk, first, count, levels, out);
}

}  // namespace logitude
#endif
