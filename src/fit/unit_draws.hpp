#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace logitude {

/// Draws sampling units with replacement, within strata.
class UnitDraws {
 public:
  struct Stratum {
    explicit Stratum(std::pmr::memory_resource* memory) : units(memory), copies(memory) {}

    std::pmr::vector<std::uint32_t> units;
    std::pmr::vector<double> copies;  ///< How many alike each of `units` stands for.
    double size = 0;                  ///< All their copies, and any units that have no rows.
    double draws = 0;                 ///< With replacement, from `size`.
  };

  UnitDraws(std::vector<Stratum> strata, std::uint64_t seed);

  /// For each unit, how often it was drawn over how often it was expected to be. That depends on
  /// the seed and the replicate alone.
  void draw(std::size_t replicate, std::span<double> multipliers) const;
  [[nodiscard]] std::size_t units() const { return factors_.size(); }

 private:
  std::vector<Stratum> strata_;  // Those with few copies list each on its own, and no `copies`.
  std::uint64_t seed_;
  std::pmr::vector<double> factors_;
};

}  // namespace logitude
