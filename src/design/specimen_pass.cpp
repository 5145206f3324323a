#include "design/specimen_pass.hpp"

#include <algorithm>

#include "design/row_reader.hpp"

namespace logitude {
namespace {

constexpr std::size_t wanted_rows = 200;
constexpr std::size_t visited_rows = 16 * block_rows;
constexpr int wanted_nonzeros = 4;

class SpecimenWorker final : public Worker<Specimen> {
 public:
  SpecimenWorker(const SpecimenPass& pass, const Schema& schema)
      : rows_(pass.sample, schema),
        period_((pass.rows / pass.schedule().thinning / wanted_rows) | 1) {
    for (const Expression& expression : pass.expressions) slots_.push_back(rows_.add(expression));
  }

  Specimen sweep(const Stretch& stretch) override {
    Specimen specimen{std::vector<Vector>(slots_.size())};
    std::vector<int> nonzeros(slots_.size());
    for (rows_.start(stretch); rows_.next();) {
      const std::vector<std::size_t> chosen = choose(nonzeros);
      for (std::size_t j = 0; j < slots_.size(); ++j) {
        const double* values = rows_.values(slots_[j]);
        for (const std::size_t i : chosen) specimen.columns[j].push_back(values[i]);
      }
    }
    return specimen;
  }

 private:
  std::vector<std::size_t> choose(std::vector<int>& nonzeros) {
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < rows_.size(); i += period_) chosen.push_back(i);
    for (std::size_t j = 0; j < slots_.size(); ++j) {
      const double* values = rows_.values(slots_[j]);
      for (std::size_t i = 0; i < rows_.size() && nonzeros[j] < wanted_nonzeros; ++i) {
        if (values[i] == 0) continue;
        ++nonzeros[j];
        if (std::ranges::count(chosen, i) == 0) chosen.push_back(i);
      }
    }
    return chosen;
  }

  RowReader rows_;
  std::size_t period_;
  std::vector<Evaluator::Slot> slots_;
};

}  // namespace

void Specimen::merge(const Specimen& later) {
  for (std::size_t j = 0; j < columns.size(); ++j) {
    columns[j].insert(columns[j].end(), later.columns[j].begin(), later.columns[j].end());
  }
}

Schedule SpecimenPass::schedule() const {
  return {.stage = "Checking", .thinning = (rows / visited_rows) | 1};
}

std::unique_ptr<Worker<Specimen>> SpecimenPass::worker(const Schema& schema) const {
  return std::make_unique<SpecimenWorker>(*this, schema);
}

}  // namespace logitude
