// Included once for each vector width, so the guard toggles as Highway asks.
#if defined(LOGITUDE_EXPONENTIAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LOGITUDE_EXPONENTIAL_INL
#undef LOGITUDE_EXPONENTIAL_INL
#else
#define LOGITUDE_EXPONENTIAL_INL
#endif

#include <array>
#include <numbers>

#include "numeric/lanes-inl.hpp"

// Most of a pass is spent here. On the narrow ranges that a link needs, these are as exact as
// Highway's Exp and Log1p, and take a third less time with AVX2.
HWY_BEFORE_NAMESPACE();
namespace logitude::HWY_NAMESPACE {

/// Lowest power first. Even and odd powers are summed apart, which halves the chain of steps.
template <std::size_t terms>
HWY_INLINE Lanes polynomial(const std::array<double, terms>& coefficients, Lanes x) {
  static_assert(terms % 2 == 0);
  const Lanes square = x * x;
  Lanes even = all(coefficients[terms - 2]), odd = all(coefficients[terms - 1]);
  HWY_UNROLL(8)
  for (std::size_t k = terms - 2; k > 0; k -= 2) {
    even = hn::MulAdd(even, square, all(coefficients[k - 2]));
    odd = hn::MulAdd(odd, square, all(coefficients[k - 1]));
  }
  return hn::MulAdd(odd, x, even);
}

/// exp(x) for x ≤ 0, as 2^n exp(r) with |r| ≤ log(2)/2.
HWY_INLINE Lanes exp_of_negative(Lanes x) {
  static constexpr auto taylor = [] {
    std::array<double, 14> terms{0x1p-64};
    for (std::size_t k = 1; k < terms.size(); ++k) terms[k] = terms[k - 1] / static_cast<double>(k);
    return terms;
  }();
  // Adding this rounds to a whole number, and leaves the exponent of 2^(n + 64) in the last bits.
  // The 64, which `taylor` undoes, lets the result underflow gradually.
  const Lanes rounder = all(0x1.8p52 + 1023 + 64);
  x = hn::Max(x, all(-750));
  const Lanes shifted = hn::MulAdd(x, all(std::numbers::log2e), rounder);
  const Lanes n = shifted - rounder;
  // log(2) in two parts, of which the first has few enough digits to be multiplied exactly.
  const Lanes r =
      hn::NegMulAdd(n, all(0x1.a39ef35793c76p-33), hn::NegMulAdd(n, all(0x1.62e42feep-1), x));
  const hn::RebindToUnsigned<Doubles> bits;
  return polynomial(taylor, r) *
         hn::BitCast(Doubles(), hn::ShiftLeft<52>(hn::BitCast(bits, shifted)));
}

/// log(1 + x) for x from 0 to 1, as 2 atanh(x / (2 + x)).
HWY_INLINE Lanes log1p_of_fraction(Lanes x) {
  static constexpr auto taylor = [] {
    std::array<double, 16> terms{};
    for (std::size_t k = 0; k < terms.size(); ++k) terms[k] = 2 / static_cast<double>((2 * k) + 1);
    return terms;
  }();
  const Lanes s = x / (all(2) + x);
  return s * polynomial(taylor, s * s);
}

}  // namespace logitude::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
