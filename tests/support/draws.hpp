#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace logitude::testing {

/// Random columns that depend on the seed alone.
class Draws {
 public:
  explicit Draws(std::uint64_t seed) : state_(seed) {}

  double uniform();
  std::vector<double> uniform(std::size_t rows, double low, double high);
  std::vector<double> normal(std::size_t rows);
  /// Whole numbers from `low` to `high`, both included.
  std::vector<double> whole(std::size_t rows, int low, int high);
  std::vector<std::string> among(std::size_t rows, const std::vector<std::string>& levels);
  /// 1 with the logistic probability of each index, and otherwise 0.
  std::vector<double> events(const std::vector<double>& index);

 private:
  std::uint64_t state_;
};

}  // namespace logitude::testing
