#include "analysis/rug_pass.hpp"

#include <algorithm>

#include "design/row_reader.hpp"

namespace logitude {
namespace {

class RugWorker final : public Worker<RugTotals> {
 public:
  RugWorker(const RugPass& pass, const Schema& schema)
      : rows_(pass.sample, schema), slot_(rows_.add(pass.expression)), pass_(pass) {}

  RugTotals sweep(const Stretch& stretch) override {
    constexpr std::size_t bins = RugPass::bins;
    RugTotals totals{std::vector<double>(bins), std::vector<double>(bins)};
    const double bins_per_unit = bins / (pass_.high - pass_.low);
    for (rows_.start(stretch); rows_.next();) {
      const double* values = rows_.values(slot_);
      const double* weights = rows_.weight();
      for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (!(values[i] >= pass_.low && values[i] <= pass_.high)) continue;
        const auto bin = static_cast<std::size_t>(
            std::min<double>(bins - 1, (values[i] - pass_.low) * bins_per_unit));
        const double weight = weights != nullptr ? weights[i] : 1;
        totals.weights[bin] += weight;
        totals.sums[bin] += weight * values[i];
      }
    }
    return totals;
  }

 private:
  RowReader rows_;
  Evaluator::Slot slot_;
  const RugPass& pass_;
};

}  // namespace

void RugTotals::merge(const RugTotals& later) {
  for (std::size_t bin = 0; bin < weights.size(); ++bin) {
    weights[bin] += later.weights[bin];
    sums[bin] += later.sums[bin];
  }
}

std::unique_ptr<Worker<RugTotals>> RugPass::worker(const Schema& schema) const {
  return std::make_unique<RugWorker>(*this, schema);
}

}  // namespace logitude
