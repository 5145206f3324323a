#include "fit/unit_draws.hpp"

#include <algorithm>
#include <numeric>

#include <boost/random/binomial_distribution.hpp>
#include <boost/random/splitmix64.hpp>

#include "numeric/kernels.hpp"

namespace logitude {
namespace {

using Generator = boost::random::splitmix64;

/// Drawing a copy is some thirty times cheaper than drawing a binomial count.
void list_copies_if_few(UnitDraws::Stratum& stratum) {
  const double copies = std::reduce(stratum.copies.begin(), stratum.copies.end());
  if (copies > 8 * static_cast<double>(stratum.units.size())) return;
  std::pmr::vector<std::uint32_t> listed(stratum.units.get_allocator());
  for (std::size_t k = 0; k < stratum.units.size(); ++k) {
    listed.insert(listed.end(), static_cast<std::size_t>(stratum.copies[k]), stratum.units[k]);
  }
  stratum.units = std::move(listed);
  stratum.copies.clear();
  stratum.copies.shrink_to_fit();
}

void draw_one_by_one(const UnitDraws::Stratum& stratum, Generator& random, double* counts) {
  const auto size = static_cast<std::uint64_t>(stratum.size);
  const std::span units(stratum.units);
  for (auto left = static_cast<std::uint64_t>(stratum.draws); left > 0; --left) {
    const auto drawn = static_cast<std::size_t>((__uint128_t{random()} * size) >> 64);
    if (drawn < units.size()) ++counts[units[drawn]];
  }
}

/// Given the counts before it, each count of a multinomial is binomial.
void draw_by_binomials(const UnitDraws::Stratum& stratum, Generator& random, double* counts) {
  auto left = static_cast<std::int64_t>(stratum.draws);
  double size = stratum.size;
  for (std::size_t k = 0; k < stratum.units.size() && left > 0; ++k) {
    const double share = std::min(1.0, stratum.copies[k] / size);
    const auto drawn = boost::random::binomial_distribution<std::int64_t>(left, share)(random);
    counts[stratum.units[k]] = static_cast<double>(drawn);
    left -= drawn;
    size -= stratum.copies[k];
  }
}

}  // namespace

UnitDraws::UnitDraws(std::vector<Stratum> strata, std::uint64_t seed)
    : strata_(std::move(strata)),
      seed_(Generator(seed)()),
      factors_(strata_.front().units.get_allocator()) {
  for (const Stratum& stratum : strata_) factors_.resize(factors_.size() + stratum.units.size());
  for (Stratum& stratum : strata_) {
    for (std::size_t k = 0; k < stratum.units.size(); ++k) {
      factors_[stratum.units[k]] = stratum.size / stratum.draws / stratum.copies[k];
    }
    list_copies_if_few(stratum);
  }
}

void UnitDraws::draw(std::size_t replicate, std::span<double> multipliers) const {
  Generator random(Generator(seed_ + replicate)());
  std::ranges::fill(multipliers, 0);
  for (const Stratum& stratum : strata_) {
    const auto method = stratum.copies.empty() ? draw_one_by_one : draw_by_binomials;
    method(stratum, random, multipliers.data());
  }
  kernel::multiply(multipliers.data(), factors_.data(), factors_.size(), multipliers.data());
}

}  // namespace logitude
