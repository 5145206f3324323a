#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <vector>

namespace logitude {

/// Scratch memory that starts on a cache line and only ever grows.
template <class T>
class BasicBuffer {
 public:
  /// Room for `size` values. Growing discards the contents.
  T* with_room(std::size_t size) {
    if (size > capacity_) {
      values_.reset(static_cast<T*>(::operator new(size * sizeof(T), cache_line)));
      capacity_ = size;
    }
    return values_.get();
  }
  [[nodiscard]] T* data() const { return values_.get(); }

 private:
  static constexpr std::align_val_t cache_line{64};
  struct Release {
    void operator()(T* values) const { ::operator delete(values, cache_line); }
  };

  std::unique_ptr<T, Release> values_;
  std::size_t capacity_ = 0;
};

using Buffer = BasicBuffer<double>;

/// Arrays of one length, such as a model's indices on a block of rows.
using Arrays = std::span<const double* const>;
using MutableArrays = std::span<double* const>;

/// Scratch memory for several arrays.
class Panel {
 public:
  /// Room for `count` arrays of `size` values. The contents are unspecified.
  MutableArrays with_room(std::size_t count, std::size_t size) {
    // An odd number of cache lines keeps the arrays from competing for the same cache sets.
    const std::size_t stride = 8 * (((size + 7) / 8) | 1);
    double* first = buffer_.with_room(count * stride);
    arrays_.resize(count);
    for (std::size_t j = 0; j < count; ++j) arrays_[j] = first + (j * stride);
    return arrays_;
  }
  [[nodiscard]] MutableArrays arrays() const { return arrays_; }
  double* operator[](std::size_t j) const { return arrays_[j]; }

 private:
  Buffer buffer_;
  std::vector<double*> arrays_;
};

}  // namespace logitude
