#include "fit/projection_pass.hpp"

#include <algorithm>

namespace logitude {
namespace {

std::vector<std::size_t> columns_of_scores(const ProjectionPass& pass) {
  std::vector<std::size_t> columns = pass.model.specification.working_columns();
  columns.insert(columns.begin(), pass.narrower.basis.working_columns());
  return columns;
}

class ProjectionWorker final : public Worker<ScoreTotals> {
 public:
  ProjectionWorker(const ProjectionPass& pass, const Specification& wider, const Schema& schema)
      : rows_(wider.sample, schema, Counts::apart),
        designs_(rows_),
        scores_(pass.model, rows_, designs_),
        narrower_(designs_.add(pass.narrower.design, pass.narrower.design.parts)),
        working_(pass.narrower.basis),
        regressed_(pass.index),
        index_(ByColumn::weights(wider.indices[pass.index].basis.spread(
            wider.parameters_of(pass.index, pass.model.parameters)))),
        projected_(ByColumn::weights(pass.narrower.basis.spread(pass.projected))),
        totaller_(pass.sampling, rows_, columns_of_scores(pass)) {}

  ScoreTotals sweep(const Stretch& stretch) override {
    for (rows_.start(stretch); rows_.next();) {
      double* residual = residual_.with_room(rows_.size());
      std::vector<const double*> multipliers = {residual};
      std::ranges::copy(scores_.read(), back_inserter(multipliers));
      std::vector<const BlockMatrix*> matrices = {&working_.extend(designs_.matrix(narrower_))};
      std::ranges::copy(scores_.matrices(), back_inserter(matrices));
      multiply(*matrices[1 + regressed_], index_, residual);
      add_product(*matrices[0], projected_.data(), residual, -1);
      kernel::multiply(residual, rows_.weight(), rows_.size(), residual);
      totaller_.add(matrices, multipliers);
    }
    return totaller_.take();
  }

 private:
  RowReader rows_;
  DesignReader designs_;
  ScoreReader scores_;
  DesignReader::Handle narrower_;
  WorkingReader working_;
  std::size_t regressed_;
  ByColumn index_;
  ByColumn projected_;
  ScoreTotaller totaller_;
  Buffer residual_;
};

}  // namespace

Schedule ProjectionPass::schedule() const {
  const std::size_t count = projected.size() + model.parameters.size();
  return {.stage = "Standard errors",
          .totals_size = count * count,
          .group = model.specification.sample.group};
}

std::unique_ptr<Worker<ScoreTotals>> ProjectionPass::worker(const Schema& schema) const {
  return std::make_unique<ProjectionWorker>(*this, model.specification, schema);
}

}  // namespace logitude
