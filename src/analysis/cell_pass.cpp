#include "analysis/cell_pass.hpp"

#include <array>
#include <optional>

namespace logitude {
namespace {

class CellWorker final : public Worker<CellTotals> {
 public:
  CellWorker(const CellPass& pass, const Schema& schema)
      : cells_(pass.cells()),
        rows_(pass.sample, schema, Counts::apart),
        groups_(pass.factors, rows_.evaluator(), schema) {
    if (pass.sampling.has_units()) totaller_.emplace(pass.sampling, rows_, std::vector{cells_});
  }

  CellTotals sweep(const Stretch& stretch) override {
    CellTotals totals{Vector(cells_), Vector(cells_), Vector(cells_)};
    for (rows_.start(stretch); rows_.next();) add_block(totals);
    if (totaller_) totals.by_cluster = totaller_->take();
    return totals;
  }

 private:
  void add_block(CellTotals& totals) {
    const std::size_t size = rows_.size();
    if (ones_.size() < size) ones_.resize(size, 1);
    cell_of_row_.resize(size);
    const std::int32_t* group = groups_.code(size);
    const double* outcome = rows_.outcome();
    const double* frequency = rows_.frequency() != nullptr ? rows_.frequency() : ones_.data();
    const double* weight = rows_.weight() != nullptr ? rows_.weight() : ones_.data();
    for (std::size_t i = 0; i < size; ++i) {
      const std::int32_t cell = cell_of_row_[i] = (2 * group[i]) + (outcome[i] > 0 ? 1 : 0);
      if (cell < 0 || frequency[i] == 0) continue;
      totals.counts[cell] += frequency[i];
      totals.weights[cell] += weight[i];
      totals.squares[cell] += weight[i] * weight[i] / frequency[i];
    }
    if (!totaller_) return;
    const BlockMatrix indicators{.rows = size, .coded = {{.columns = cell_of_row_.data()}}};
    totaller_->add(std::array{&indicators}, std::array{weight});
  }

  std::size_t cells_;
  RowReader rows_;
  GroupCoder groups_;
  std::optional<ScoreTotaller> totaller_;
  Vector ones_;
  std::vector<std::int32_t> cell_of_row_;
};

}  // namespace

void CellTotals::merge(const CellTotals& later) {
  add(counts, later.counts);
  add(weights, later.weights);
  add(squares, later.squares);
  by_cluster.merge(later.by_cluster);
}

std::size_t CellPass::cells() const {
  std::size_t count = 2;
  for (const Factor& factor : factors) count *= factor.levels.size();
  return count;
}

std::unique_ptr<Worker<CellTotals>> CellPass::worker(const Schema& schema) const {
  return std::make_unique<CellWorker>(*this, schema);
}

}  // namespace logitude
