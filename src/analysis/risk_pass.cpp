#include "analysis/risk_pass.hpp"

#include <algorithm>
#include <cmath>

#include "data/spill.hpp"
#include "margins/margin_reader.hpp"
#include "numeric/weights.hpp"

namespace logitude {
namespace {

using Run = std::pmr::vector<Risk>;

/// Pools neighbours that differ by no more than rounding, as sums of the same terms can.
template <class Risks>
void append(const Risk& risk, Risks& risks) {
  if (risks.empty() ||
      risk.probability - risks.back().probability > 1e-14 * std::abs(risk.probability)) {
    return risks.push_back(risk);
  }
  risks.back().weight += risk.weight;
  risks.back().events += risk.events;
  risks.back().observations += risk.observations;
}

void merge_last_two(std::vector<Run>& runs) {
  const std::span<const Risk> left = runs[runs.size() - 2], right = runs.back();
  Run both(runs.back().get_allocator());
  both.reserve(left.size() + right.size());
  for (std::size_t l = 0, r = 0; l + r < left.size() + right.size();) {
    const bool is_left =
        r == right.size() || (l < left.size() && left[l].probability <= right[r].probability);
    append(is_left ? left[l++] : right[r++], both);
    if ((l + r) % longest_stretch == 0) release_spilled_pages();
  }
  runs.pop_back();
  runs.back() = std::move(both);
}

/// The fitted probability of each observation, and what it weighs in the population.
class FittedReader {
 public:
  FittedReader(const MarginRequest& request, const Schema& schema)
      : specification_(request.specification),
        rows_(specification_.sample, schema, Counts::apart),
        designs_(rows_),
        margins_(request, rows_, designs_) {}

  RowReader& rows() { return rows_; }

  const double* probabilities() {
    return margins_.read(0, nullptr, unused_.with_room(specification_.indices.size(), rows_.size()))
        .value;
  }

  [[nodiscard]] double weight(std::size_t i, double outcome) const {
    return entry_or_one(rows_.weight(), i) * specification_.reweighting.weight_of(outcome);
  }

 private:
  const Specification& specification_;
  RowReader rows_;
  DesignReader designs_;
  MarginReader margins_;
  Panel unused_;
};

class RiskWorker final : public Worker<std::vector<Risk>> {
 public:
  RiskWorker(const RiskPass& pass, const Schema& schema) : fitted_(pass.fitted, schema) {}

  std::vector<Risk> sweep(const Stretch& stretch) override {
    RowReader& rows = fitted_.rows();
    std::vector<Risk> risks;
    for (rows.start(stretch); rows.next();) {
      const double* probability = fitted_.probabilities();
      const double* outcome = rows.outcome();
      for (std::size_t i = 0; i < rows.size(); ++i) {
        const double weight = fitted_.weight(i, outcome[i]);
        risks.push_back(
            {probability[i], weight, weight * outcome[i], entry_or_one(rows.frequency(), i)});
      }
    }
    std::ranges::sort(risks, {}, &Risk::probability);
    std::vector<Risk> pooled;
    for (const Risk& risk : risks) append(risk, pooled);
    return pooled;
  }

 private:
  FittedReader fitted_;
};

class ResidualWorker final : public Worker<ScoreTotals> {
 public:
  ResidualWorker(const ResidualPass& pass, const Schema& schema)
      : cuts_(pass.cuts),
        fitted_(pass.fitted, schema),
        totaller_(pass.sampling, fitted_.rows(), {cuts_.size() + 1}) {}

  ScoreTotals sweep(const Stretch& stretch) override {
    RowReader& rows = fitted_.rows();
    for (rows.start(stretch); rows.next();) {
      const double* probability = fitted_.probabilities();
      const double* outcome = rows.outcome();
      std::int32_t* bands = bands_.with_room(rows.size());
      double* residual = residual_.with_room(rows.size());
      for (std::size_t i = 0; i < rows.size(); ++i) {
        bands[i] = static_cast<std::int32_t>(std::ranges::lower_bound(cuts_, probability[i]) -
                                             cuts_.begin());
        residual[i] = fitted_.weight(i, outcome[i]) * (outcome[i] - probability[i]);
      }
      const BlockMatrix dummies{.rows = rows.size(), .coded = {{.columns = bands}}};
      const BlockMatrix* const matrices[] = {&dummies};
      totaller_.add(matrices, MutableArrays(&residual, 1));
    }
    return totaller_.take();
  }

 private:
  const Vector& cuts_;
  FittedReader fitted_;
  ScoreTotaller totaller_;
  BasicBuffer<std::int32_t> bands_;
  Buffer residual_;
};

}  // namespace

Run sorted_risks(const MarginRequest& fitted, const Runner& runner,
                 std::pmr::memory_resource& memory) {
  runner.require_rows_at_hand("Ranking the fitted probabilities");
  // A merge sort, in which runs of like length are merged as they come.
  std::vector<Run> runs;
  runner.map(RiskPass{fitted}, [&](const std::vector<Risk>& risks) {
    runs.emplace_back(risks.begin(), risks.end(), &memory);
    while (runs.size() > 1 && 2 * runs.back().size() > runs[runs.size() - 2].size())
      merge_last_two(runs);
  });
  while (runs.size() > 1) merge_last_two(runs);
  return std::move(runs.front());
}

std::unique_ptr<Worker<std::vector<Risk>>> RiskPass::worker(const Schema& schema) const {
  return std::make_unique<RiskWorker>(*this, schema);
}

std::unique_ptr<Worker<ScoreTotals>> ResidualPass::worker(const Schema& schema) const {
  return std::make_unique<ResidualWorker>(*this, schema);
}

}  // namespace logitude
