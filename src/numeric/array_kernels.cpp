#include <algorithm>

#include "base/missing.hpp"
#include "numeric/kernels.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/array_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/cache_control.h>
#include "numeric/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace logitude::HWY_NAMESPACE {
namespace {

/// Four running sums hide the latency of the additions.
template <class Term>
HWY_INLINE HWY_FLATTEN double sum_of(std::size_t rows, const Term& add_term) {
  Lanes a = all(0), b = a, c = a, d = a;
  std::size_t first = 0;
  for (; first + (4 * lanes) <= rows; first += 4 * lanes) {
    a = add_term(Full{first}, a);
    b = add_term(Full{first + lanes}, b);
    c = add_term(Full{first + (2 * lanes)}, c);
    d = add_term(Full{first + (3 * lanes)}, d);
  }
  for (; first < rows; first += lanes) {
    a = add_term(Partial{first, std::min(lanes, rows - first)}, a);
  }
  return total((a + b) + (c + d));
}

double dot(const double* a, const double* weight, std::size_t rows) {
  if (weight == nullptr) {
    return sum_of(rows, [=](auto at, Lanes sum) HWY_ATTR { return sum + at.load(a); });
  }
  return sum_of(rows, [=](auto at, Lanes sum)
                          HWY_ATTR { return hn::MulAdd(at.load(a), at.load(weight), sum); });
}

void multiply(const double* a, const double* b, std::size_t rows, double* out) {
  for_lanes(rows, [=](auto at) HWY_ATTR { at.store(at.load(a) * at.load(b), out); });
}

void add_product(const double* a, const double* b, std::size_t rows, double* out) {
  for_lanes(rows, [=](auto at) HWY_ATTR {
    at.store(hn::MulAdd(at.load(a), at.load(b), at.load(out)), out);
  });
}

void shift(const double* a, double by, std::size_t rows, double* out) {
  for_lanes(rows, [=](auto at) HWY_ATTR { at.store(at.load(a) + all(by), out); });
}

template <std::size_t count>
void add_columns(const double* const* columns, const double* coefficients, std::size_t rows,
                 double* out) {
  const double* column[count];
  Lanes coefficient[count];
  for (std::size_t j = 0; j < count; ++j) {
    column[j] = columns[j];
    coefficient[j] = all(coefficients[j]);
  }
  for_lanes(rows, [&](auto at) HWY_ATTR {
    Lanes sum = at.load(out);
    HWY_UNROLL(8)
    for (std::size_t j = 0; j < count; ++j) {
      sum = hn::MulAdd(at.load(column[j]), coefficient[j], sum);
    }
    at.store(sum, out);
  });
}

void add_combination(Arrays columns, const double* coefficients, std::size_t rows, double* out) {
  // This is often the first touch of a block, and several streams at once come from memory faster.
  std::size_t j = 0;
  for (; j + 8 <= columns.size(); j += 8) add_columns<8>(&columns[j], coefficients + j, rows, out);
  for (; j + 4 <= columns.size(); j += 4) add_columns<4>(&columns[j], coefficients + j, rows, out);
  for (; j < columns.size(); ++j) add_columns<1>(&columns[j], coefficients + j, rows, out);
}

kernel::Moments moments(const double* values, const double* weight, double origin,
                        std::size_t rows) {
  Lanes low = all(infinity), high = all(-infinity), sum = all(0), squares = sum, fractions = sum;
  for_lanes(rows, [&](auto at) HWY_ATTR {
    // One stream cannot keep memory busy, so ask now for the same column's next block.
    hwy::Prefetch(values + rows + at.first);
    const Lanes bounded = at.load_or(all(missing), values);
    low = hn::IfThenElse(bounded < low, bounded, low);
    high = hn::IfThenElse(bounded > high, bounded, high);
    const Lanes value = at.load_or(all(origin), values);
    fractions = hn::Or(fractions, hn::Xor(value, hn::Round(value)));
    const Lanes deviation = value - all(origin);
    const Lanes weighted = weight != nullptr ? deviation * at.load(weight) : deviation;
    sum += weighted;
    squares = hn::MulAdd(weighted, deviation, squares);
  });
  const hn::RebindToUnsigned<Doubles> bits;
  return {hn::ReduceMin(Doubles(), low), hn::ReduceMax(Doubles(), high), total(sum), total(squares),
          hn::AllTrue(bits, hn::BitCast(bits, fractions) == hn::Zero(bits))};
}

}  // namespace
}  // namespace logitude::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace logitude {

HWY_EXPORT(dot);
HWY_EXPORT(multiply);
HWY_EXPORT(add_product);
HWY_EXPORT(shift);
HWY_EXPORT(add_combination);
HWY_EXPORT(moments);

double kernel::dot(const double* a, const double* weight, std::size_t rows) {
  return HWY_DYNAMIC_DISPATCH(dot)(a, weight, rows);
}

void kernel::multiply(const double* a, const double* b, std::size_t rows, double* out) {
  if (b != nullptr) return HWY_DYNAMIC_DISPATCH(multiply)(a, b, rows, out);
  if (a != out) std::copy_n(a, rows, out);
}

void kernel::add_product(const double* a, const double* b, std::size_t rows, double* out) {
  if (b != nullptr) return HWY_DYNAMIC_DISPATCH(add_product)(a, b, rows, out);
  const double one = 1;
  add_combination({&a, 1}, &one, rows, out);
}

void kernel::shift(const double* a, double shift, std::size_t rows, double* out) {
  HWY_DYNAMIC_DISPATCH(shift)(a, shift, rows, out);
}

void kernel::add_combination(Arrays columns, const double* coefficients, std::size_t rows,
                             double* out) {
  HWY_DYNAMIC_DISPATCH(add_combination)(columns, coefficients, rows, out);
}

kernel::Moments kernel::moments(const double* values, const double* weight, double origin,
                                std::size_t rows) {
  return HWY_DYNAMIC_DISPATCH(moments)(values, weight, origin, rows);
}

}  // namespace logitude
#endif
