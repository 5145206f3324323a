#include "analysis/influential_rows.hpp"

#include <algorithm>

#include "numeric/weights.hpp"

namespace logitude {
namespace {

class CookWorker final : public Worker<InfluentialRows> {
 public:
  CookWorker(const CookPass& pass, const WorkingBasis& basis, const Schema& schema)
      : rows_(pass.specification.sample, schema, Counts::apart),
        designs_(rows_),
        likelihood_(pass.specification, pass.parameters, rows_, designs_),
        inverse_information_(pass.inverse_information, basis.places(), basis.working_columns()) {}

  InfluentialRows sweep(const Stretch& stretch) override {
    InfluentialRows found;
    for (rows_.start(stretch); rows_.next();) {
      likelihood_.read();
      double* spread = spread_.with_room(rows_.size());
      inverse_information_.evaluate(*likelihood_.matrices()[0], spread);
      const double* outcome = rows_.outcome();
      for (std::size_t i = 0; i < rows_.size(); ++i) {
        const double copies = entry_or_one(rows_.frequency(), i);
        const double leverage = spread[i] * likelihood_.curvatures()[0][i] / copies;
        // One Newton step without the row moves the parameters by H⁻¹ x times this.
        const double step = likelihood_.scores()[0][i] / copies / (1 - leverage);
        found.consider({leverage > 1 - 1e-8 ? infinity : step * step * spread[i], rows_.row(i),
                        outcome[i], likelihood_.indices()[0][i], leverage});
      }
    }
    return found;
  }

 private:
  RowReader rows_;
  DesignReader designs_;
  LikelihoodReader likelihood_;
  QuadraticForm inverse_information_;
  Buffer spread_;
};

/// The scale of the information, which a residual variance or the size of the weights sets.
double dispersion_of(const Fit& fit) {
  if (!fit.specification.family.link().least_squares) return fit.weight / fit.observations;
  return -2 * fit.log_likelihood / (fit.observations - static_cast<double>(fit.parameters.size()));
}

}  // namespace

void InfluentialRows::consider(const Entry& entry) {
  if (entries.size() == most && !(entry.distance > entries.back().distance)) return;
  entries.insert(
      std::ranges::upper_bound(entries, entry.distance, std::greater{}, &Entry::distance), entry);
  if (entries.size() > most) entries.pop_back();
}

std::unique_ptr<Worker<InfluentialRows>> CookPass::worker(const Schema& schema) const {
  return std::make_unique<CookWorker>(*this, specification.indices[0].basis, schema);
}

Table influential_rows(const Fit& fit, const Runner& runner) {
  const Specification& specification = fit.specification;
  const InfluentialRows found =
      runner.reduce(CookPass{specification, fit.parameters, fit.inverse_information});
  const double scale = dispersion_of(fit) * static_cast<double>(fit.parameters.size());
  Table table("influential_rows");
  for (const InfluentialRows::Entry& entry : found.entries) {
    const double index = entry.index - specification.reweighting.sampling_offset();
    double probability = 0;
    specification.family.link().kernels.curve(&index, 1, {.probability = &probability});
    table.add_row("").set("row", static_cast<double>(entry.row + 1)).set("event", entry.outcome);
    if (fit.gives_probabilities()) table.set("fitted", probability);
    table.set("leverage", entry.leverage).set("cooks_distance", entry.distance / scale);
  }
  return table;
}

}  // namespace logitude
