#include "fit/likelihood_pass.hpp"

#include <numeric>

#include "fit/likelihood_reader.hpp"

namespace logitude {
namespace {

class LikelihoodWorker final : public Worker<Derivatives> {
 public:
  LikelihoodWorker(const LikelihoodPass& pass, const Schema& schema)
      : pass_(pass),
        rows_(pass.specification.sample, schema, Counts::apart),
        designs_(rows_),
        likelihood_(pass.specification, pass.parameters, rows_, designs_),
        information_(pass.specification.working_columns()) {}

  Derivatives sweep(const Stretch& stretch) override {
    const Specification& specification = pass_.specification;
    Derivatives totals;
    std::vector<ByColumn> scores;
    for (const std::size_t columns : specification.working_columns()) scores.emplace_back(columns);
    Matrix coupling;
    if (pass_.with_information && specification.sample.group) {
      const std::vector<std::size_t> columns = specification.working_columns();
      const std::size_t all = std::reduce(columns.begin(), columns.end());
      coupling = Matrix(all, all);
    }
    for (rows_.start(stretch); rows_.next();) {
      totals.value += likelihood_.read(coupling.empty() ? nullptr : &coupling);
      for (std::size_t a = 0; a < scores.size(); ++a) {
        add_transposed_product(*likelihood_.matrices()[a], likelihood_.scores()[a],
                               scores[a].data());
      }
      if (pass_.with_information)
        information_.add(likelihood_.matrices(), likelihood_.curvatures());
    }
    for (std::size_t a = 0; a < scores.size(); ++a) {
      for (const std::size_t place : specification.indices[a].basis.places()) {
        totals.score.push_back(scores[a].values()[place]);
      }
    }
    if (pass_.with_information) {
      const std::vector<std::size_t> places = specification.places();
      Matrix information = information_.take();
      if (!coupling.empty()) information += -0.5 * (coupling.transposed() + coupling);
      totals.information = information.select(places, places);
    }
    return totals;
  }

 private:
  const LikelihoodPass& pass_;
  RowReader rows_;
  DesignReader designs_;
  LikelihoodReader likelihood_;
  StackedProduct information_;
};

}  // namespace

Schedule LikelihoodPass::schedule() const {
  return {.stage = "Fitting",
          .thinning = thinning,
          .totals_size = with_information ? parameters.size() * parameters.size() : 0,
          .group = specification.sample.group};
}

std::unique_ptr<Worker<Derivatives>> LikelihoodPass::worker(const Schema& schema) const {
  return std::make_unique<LikelihoodWorker>(*this, schema);
}

}  // namespace logitude
