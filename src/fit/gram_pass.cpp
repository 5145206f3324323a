#include "fit/gram_pass.hpp"

#include "design/products.hpp"
#include "fit/index_reader.hpp"

namespace logitude {
namespace {

class GramWorker final : public Worker<Gram> {
 public:
  GramWorker(const GramPass& pass, const Schema& schema)
      : reader_(pass.sample, pass.index, schema),
        product_(pass.index.basis.working_columns(), pass.index.basis.working_columns()) {}

  Gram sweep(const Stretch& stretch) override {
    Gram totals;
    for (reader_.rows.start(stretch); reader_.rows.next();) {
      const BlockMatrix& x = reader_.matrix();
      product_.add(x, reader_.rows.weight(), x);
      totals.weight += reader_.rows.total_weight();
      totals.rows += reader_.rows.size();
    }
    totals.products = reader_.by_parameter(product_.take());
    return totals;
  }

 private:
  IndexReader reader_;
  CrossProduct product_;
};

}  // namespace

std::unique_ptr<Worker<Gram>> GramPass::worker(const Schema& schema) const {
  return std::make_unique<GramWorker>(*this, schema);
}

}  // namespace logitude
