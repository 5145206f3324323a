#include "fit/fitted_range.hpp"

#include "base/message.hpp"
#include "numeric/weights.hpp"

namespace logitude {
namespace {

/// A cell without events is fitted at exactly 0, which rounding must not push outside.
constexpr double rounding = 1e-10;

class OvershootWorker final : public Worker<Overshoot> {
 public:
  OvershootWorker(const OvershootPass& pass, const Schema& schema)
      : rows_(pass.sample, schema),
        designs_(rows_),
        design_(designs_.add(pass.design, pass.design.parts)),
        coefficients_(ByColumn::coefficients(pass.coefficients)) {}

  Overshoot sweep(const Stretch& stretch) override {
    Overshoot totals;
    for (rows_.start(stretch); rows_.next();) {
      double* fitted = fitted_.with_room(rows_.size());
      multiply(designs_.matrix(design_), coefficients_, fitted);
      for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (fitted[i] >= -rounding && fitted[i] <= 1 + rounding) continue;
        (fitted[i] < 0 ? totals.below : totals.above) += entry_or_one(rows_.frequency(), i);
        totals.weight += entry_or_one(rows_.weight(), i);
      }
    }
    return totals;
  }

 private:
  RowReader rows_;
  DesignReader designs_;
  DesignReader::Handle design_;
  ByColumn coefficients_;
  Buffer fitted_;
};

}  // namespace

std::unique_ptr<Worker<Overshoot>> OvershootPass::worker(const Schema& schema) const {
  return std::make_unique<OvershootWorker>(*this, schema);
}

void check_fitted_range(Fit& fit, const Runner& runner) {
  const Specification& specification = fit.specification;
  if (!specification.family.link().least_squares) return;
  const auto& [design, basis] = specification.indices[0];
  const Overshoot found = runner.reduce(
      OvershootPass{specification.sample, design, basis.coefficients(fit.parameters)});
  fit.description.summary.set("share_outside", found.weight / fit.weight);
  if (found.weight == 0) return;
  fit.notes.push_back(
      {"outside-unit-interval",
       say("Fitted values lie outside [0, 1] for {} of {}: {} below 0 and {} above 1.",
           with_commas(found.below + found.above), counted(fit.observations, "observation"),
           with_commas(found.below), with_commas(found.above))});
}

}  // namespace logitude
