#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "data/spill.hpp"
#include "fit/fit.hpp"
#include "fit/unit_draws.hpp"

namespace logitude {

/// Whether two fits, one on some or all of the other's rows, are resampled alike.
bool share_resamples(const Fit& fit, const Fit& whole);

/// A bootstrap's resamples of one sample. Its rows are filtered and copied once; a resample is
/// those rows with one more column, of weights. Replicates run side by side, each on one thread.
class Resampler {
 public:
  using Work = std::function<void(std::size_t replicate, unsigned thread, const Runner& resample)>;

  /// `whole` has the rows, how they were drawn, and the options. It must outlive the resampler.
  Resampler(const Fit& whole, const Runner& runner);

  /// A fit's sample as it was observed, for passes on a resample's runner.
  [[nodiscard]] Sample observed(const Fit& fit) const;
  /// Likewise, as it was drawn.
  [[nodiscard]] Sample resampled(const Fit& fit) const;

  void for_each(std::string_view stage, const Work& work) const;

 private:
  const Fit& whole_;
  mutable Overflow overflow_;
  std::vector<Column> columns_;
  std::size_t rows_ = 0;
  std::pmr::vector<std::uint32_t> cluster_of_row_{&overflow_};  // Empty if rows are drawn.
  std::optional<UnitDraws> draws_;
};

}  // namespace logitude
