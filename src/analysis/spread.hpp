#pragma once

#include <map>
#include <span>

#include "analysis/histogram.hpp"
#include "analysis/worksheet.hpp"

namespace logitude {

/// How the rows' own estimates are distributed. It is gathered as they go by, so it needs no pass
/// of its own and does not care whether they are kept.
class Spread {
 public:
  /// All lines must be in one array, which gives them their order and outlives this.
  void add(const Line& line, std::span<const double> estimates);
  /// "spread": for each line, a row for each bin, with "low", "high" and "rows".
  [[nodiscard]] Table table() const;

 private:
  std::map<const Line*, Histogram> histograms_;
};

}  // namespace logitude
