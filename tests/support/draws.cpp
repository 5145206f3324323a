#include "support/draws.hpp"

#include <cmath>
#include <numbers>

namespace logitude::testing {

double Draws::uniform() {
  // SplitMix64: the standard library's distributions differ between its implementations.
  std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return (static_cast<double>((bits ^ (bits >> 31)) >> 12) + 0.5) * 0x1p-52;
}

std::vector<double> Draws::uniform(std::size_t rows, double low, double high) {
  std::vector<double> values(rows);
  for (double& value : values) value = low + ((high - low) * uniform());
  return values;
}

std::vector<double> Draws::normal(std::size_t rows) {
  std::vector<double> values(rows);
  for (double& value : values) {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    value = radius * std::cos(2 * std::numbers::pi * uniform());
  }
  return values;
}

std::vector<double> Draws::whole(std::size_t rows, int low, int high) {
  std::vector<double> values = uniform(rows, low, high + 1);
  for (double& value : values) value = std::floor(value);
  return values;
}

std::vector<std::string> Draws::among(std::size_t rows, const std::vector<std::string>& levels) {
  std::vector<std::string> values;
  for (const double position : whole(rows, 0, static_cast<int>(levels.size()) - 1)) {
    values.push_back(levels[static_cast<std::size_t>(position)]);
  }
  return values;
}

std::vector<double> Draws::events(const std::vector<double>& index) {
  std::vector<double> values;
  for (const double eta : index) values.push_back(uniform() < 1 / (1 + std::exp(-eta)) ? 1 : 0);
  return values;
}

}  // namespace logitude::testing
