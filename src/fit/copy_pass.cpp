#include "fit/copy_pass.hpp"

#include "design/row_reader.hpp"

namespace logitude {
namespace {

void append(Vector& values, std::span<const double> more) {
  values.insert(values.end(), more.begin(), more.end());
}

class CopyWorker final : public Worker<CopiedRows> {
 public:
  CopyWorker(const CopyPass& pass, const Schema& schema)
      : rows_(pass.sample, schema, Counts::apart) {
    for (const Expression& expression : pass.expressions) slots_.push_back(rows_.add(expression));
  }

  CopiedRows sweep(const Stretch& stretch) override {
    CopiedRows copied{.columns = std::vector<Vector>(slots_.size())};
    for (rows_.start(stretch); rows_.next();) {
      append(copied.outcome, {rows_.outcome(), rows_.size()});
      if (rows_.frequency() != nullptr) append(copied.frequency, {rows_.frequency(), rows_.size()});
      for (std::size_t j = 0; j < slots_.size(); ++j) {
        append(copied.columns[j], {rows_.values(slots_[j]), rows_.size()});
      }
    }
    return copied;
  }

 private:
  RowReader rows_;
  std::vector<Evaluator::Slot> slots_;
};

}  // namespace

std::unique_ptr<Worker<CopiedRows>> CopyPass::worker(const Schema& schema) const {
  return std::make_unique<CopyWorker>(*this, schema);
}

}  // namespace logitude
