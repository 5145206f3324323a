#include "family/softmax.hpp"

#include <array>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "family/softmax.cpp"
#include <hwy/foreach_target.h>
#include "family/link-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace logitude::HWY_NAMESPACE {
namespace {

/// An outcome's entry among arrays that leave out the base's zeros.
template <class At>
HWY_INLINE Lanes of_outcome(At at, Arrays by_index, std::size_t outcome) {
  return outcome == 0 ? all(0) : at.load(by_index[outcome - 1]);
}

/// Σ exp(index) is exp(largest) × sum.
struct Denominator {
  Lanes largest, sum;
};

template <class At>
HWY_INLINE Denominator softmax(At at, Arrays indices, MutableArrays out) {
  Denominator found{all(0), all(0)};
  for (const double* index : indices) {
    const Lanes eta = at.load(index);
    found.largest = hn::Max(found.largest, eta);
    // Highway's exp turns NaN into a number, so this carries it past.
    found.sum = hn::MulAdd(eta, all(0), found.sum);
  }
  for (std::size_t k = 0; k < out.size(); ++k) {
    const Lanes term = hn::Exp(Doubles(), of_outcome(at, indices, k) - found.largest);
    at.store(term, out[k]);
    found.sum += term;
  }
  const Lanes scale = all(1) / found.sum;
  for (double* probability : out) at.store(at.load(probability) * scale, probability);
  return found;
}

/// 1 - p loses every digit once p rounds to 1, so this adds up the other outcomes.
template <class At>
HWY_INLINE Lanes complement_of(At at, Arrays probabilities, std::size_t outcome) {
  Lanes sum = all(0);
  for (std::size_t k = 0; k < probabilities.size(); ++k) {
    if (k != outcome) sum += at.load(probabilities[k]);
  }
  return sum;
}

void probabilities(Arrays indices, std::size_t rows, MutableArrays out) {
  for_lanes(rows, [&](auto at) HWY_ATTR { softmax(at, indices, out); });
}

double likelihood(const Observed& observed, MutableArrays p, const RowDerivatives& out) {
  Lanes sum = all(0);
  for_lanes(observed.rows, [&](auto at) HWY_ATTR {
    const Denominator denominator = softmax(at, observed.indices, p);
    const Lanes outcome = at.load(observed.outcome);
    const Lanes weight = observed.weight != nullptr
                             ? at.load(observed.weight)
                             : hn::IfThenElseZero(hn::FirstN(Doubles(), at.count), all(1));
    Lanes own_index = all(0);
    for (std::size_t a = 0; a < observed.indices.size(); ++a) {
      const auto happened = outcome == all(static_cast<double>(a + 1));
      const Lanes weighted = weight * at.load(p[a + 1]);
      const Lanes complement = complement_of(at, p, a + 1);
      own_index = hn::IfThenElse(happened, at.load(observed.indices[a]), own_index);
      at.store(hn::IfThenElse(happened, weight * complement, hn::Neg(weighted)), out.scores[a]);
      at.store(weighted * complement, out.curvatures[index_pair(a, a)]);
      for (std::size_t b = 0; b < a; ++b) {
        at.store(hn::Neg(weighted) * at.load(p[b + 1]), out.curvatures[index_pair(a, b)]);
      }
    }
    const Lanes log_sum = hn::MulAdd(denominator.sum, all(0), hn::Log(Doubles(), denominator.sum));
    sum = hn::MulAdd(weight, own_index - denominator.largest - log_sum, sum);
  });
  return total(sum);
}

// Let c be the indices' speeds along a direction, less their mean under p. Along no, one and two
// directions, outcome k's probability then has the derivative p[k] times 1, c[k], and
// c₁[k] c₂[k] - cov(c₁, c₂). That factor's own derivative in index j is -p[j] times its `pull`.
template <std::size_t order, class At>
HWY_INLINE void respond_at(At at, const ResponseQuery& query, Arrays p, const ResponseArrays& out) {
  Lanes means[] = {all(0), all(0)};
  const auto centred = [&](std::size_t d, std::size_t k)
                           HWY_ATTR { return of_outcome(at, query.directions[d], k) - means[d]; };
  for (std::size_t d = 0; d != order; ++d) {
    for (std::size_t k = 1; k < p.size(); ++k) {
      means[d] += at.load(p[k]) * of_outcome(at, query.directions[d], k);
    }
  }
  Lanes covariance = all(0);
  for (std::size_t k = 0; order == 2 && k < p.size(); ++k) {
    covariance += at.load(p[k]) * centred(0, k) * centred(1, k);
  }
  const std::size_t own = query.outcome;
  const Lanes probability = at.load(p[own]), complement = complement_of(at, p, own);
  Lanes value = probability;
  if constexpr (order == 1) value *= centred(0, own);
  if constexpr (order == 2) value *= (centred(0, own) * centred(1, own)) - covariance;
  at.store(value, out.value);
  if (out.complement != nullptr) at.store(complement, out.complement);
  for (std::size_t j = 1; j < p.size(); ++j) {
    Lanes pull = all(0);
    if constexpr (order == 1) pull = centred(0, j);
    if constexpr (order == 2) {
      pull = (centred(0, j) * (centred(1, own) + centred(1, j))) +
             (centred(0, own) * centred(1, j)) - covariance;
    }
    const Lanes other = at.load(p[j]);
    const Lanes of_logarithm = j == own ? complement : hn::Neg(other);
    at.store((value * of_logarithm) - (probability * other * pull), out.gradient[j - 1]);
  }
}

template <std::size_t order>
void respond_along(const ResponseQuery& query, Arrays p, const ResponseArrays& out) {
  for_lanes(query.rows, [&](auto at) HWY_ATTR { respond_at<order>(at, query, p, out); });
}

void respond(const ResponseQuery& query, Arrays p, const ResponseArrays& out) {
  constexpr std::array by_order{respond_along<0>, respond_along<1>, respond_along<2>};
  by_order[query.directions.size()](query, p, out);
}

SoftmaxKernels kernels() { return {probabilities, likelihood, respond}; }

}  // namespace
}  // namespace logitude::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace logitude {

HWY_EXPORT(kernels);

SoftmaxKernels softmax_kernels() { return HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace logitude
#endif
