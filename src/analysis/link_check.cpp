#include "analysis/link_check.hpp"

#include <algorithm>

#include "numeric/linear_algebra.hpp"

namespace logitude {
namespace {

constexpr std::size_t term_count = 3;

class LinkWorker final : public Worker<LinkTotals> {
 public:
  LinkWorker(const LinkPass& pass, const Design& design, const Schema& schema)
      : pass_(pass),
        rows_(pass.specification.sample, schema, Counts::apart),
        designs_(rows_),
        design_(designs_.add(design, design.parts)),
        coefficients_(ByColumn::coefficients(pass.coefficients)),
        parameters_(ByColumn::weights(pass.parameters)),
        likelihood_(pass.specification.family.likelihood()),
        information_(term_count, term_count) {
    if (pass.sampling) totaller_.emplace(*pass.sampling, rows_, std::vector{term_count});
  }

  LinkTotals sweep(const Stretch& stretch) override {
    LinkTotals totals;
    ByColumn score(term_count);
    for (rows_.start(stretch); rows_.next();) {
      const BlockMatrix x = terms();
      const MutableArrays arrays = scratch_.with_room(3, x.rows);
      const auto index = arrays.first(1), scores = arrays.subspan(1, 1), curvature = arrays.last(1);
      multiply(x, parameters_, index[0]);
      totals.derivatives.value += likelihood_->evaluate(
          {x.rows, rows_.outcome(), rows_.weight(), index}, {scores, curvature});
      add_transposed_product(x, scores[0], score.data());
      information_.add(x, curvature[0], x);
      const BlockMatrix* const matrices[] = {&x};
      if (totaller_) totaller_->add(matrices, scores);
    }
    totals.derivatives.score.assign(score.values().begin(), score.values().end());
    totals.derivatives.information = information_.take();
    if (totaller_) totals.scores = totaller_->take();
    return totals;
  }

 private:
  BlockMatrix terms() {
    const std::size_t rows = rows_.size();
    const MutableArrays columns = columns_.with_room(term_count, rows);
    std::fill_n(columns[0], rows, 1);
    multiply(designs_.matrix(design_), coefficients_, columns[1]);
    kernel::shift(columns[1], -pass_.centre, rows, columns[1]);
    kernel::multiply(columns[1], columns[1], rows, columns[2]);
    return {.rows = rows, .dense = {{0, columns[0]}, {1, columns[1]}, {2, columns[2]}}};
  }

  const LinkPass& pass_;
  RowReader rows_;
  DesignReader designs_;
  DesignReader::Handle design_;
  ByColumn coefficients_;
  ByColumn parameters_;
  std::unique_ptr<Likelihood> likelihood_;
  CrossProduct information_;
  std::optional<ScoreTotaller> totaller_;
  Panel columns_;
  Panel scratch_;
};

/// Model-based only where the fit's own is, and the likelihood is a true one.
Matrix covariance_of(LinkPass pass, const Maximum& maximum, const Fit& fit, const Runner& runner) {
  Matrix inverse = Cholesky::of(maximum.derivatives.information).value().inverse();
  if (fit.options().covariance == Covariance::nonrobust &&
      !fit.specification.family.link().least_squares) {
    return inverse;
  }
  pass.parameters = maximum.parameters;
  pass.sampling = fit.sampling;
  return fit.correction * congruence(runner.reduce(pass).scores.variance(fit.sampling), inverse);
}

}  // namespace

std::unique_ptr<Worker<LinkTotals>> LinkPass::worker(const Schema& schema) const {
  return std::make_unique<LinkWorker>(*this, specification.indices[0].design, schema);
}

Test link_test(const Fit& fit, const Runner& runner) {
  const Specification& specification = fit.specification;
  const double typical = specification.family.link().index_of(fit.events.weight / fit.weight);
  LinkPass pass{specification, specification.indices[0].basis.coefficients(fit.parameters),
                typical - specification.reweighting.sampling_offset()};
  const Objective likelihood = [&](const Vector& parameters, bool) {
    pass.parameters = parameters;
    return runner.reduce(pass).derivatives;
  };
  const Maximum maximum =
      maximise(likelihood, {typical, 1, 0}, {.sizes = Vector(term_count, 1), .most_steps = 30});
  if (!maximum.converged) return {};
  constexpr std::size_t square[] = {term_count - 1};
  return test_all_zero(
      {.values = {maximum.parameters.back()},
       .covariance = covariance_of(pass, maximum, fit, runner).select(square, square),
       .degrees_of_freedom = fit.description.degrees_of_freedom});
}

}  // namespace logitude
