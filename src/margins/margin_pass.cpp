#include "margins/margin_pass.hpp"

#include <algorithm>

#include "design/products.hpp"
#include "margins/margin_reader.hpp"

namespace logitude {
namespace {

class MarginWorker final : public Worker<MarginTotals> {
 public:
  MarginWorker(const MarginRequest& request, Gradients gradients, const Schema& schema)
      : specification_(request.specification),
        with_gradients_(gradients == Gradients::wanted),
        margins_(request.margins.size()),
        rows_(request.sample(), schema, Counts::together, request.population.groups),
        designs_(rows_),
        reader_(request, rows_, designs_) {}

  MarginTotals sweep(const Stretch& stretch) override {
    std::map<std::size_t, Sums> groups;
    for (rows_.start(stretch); rows_.next();) {
      auto group = groups.find(rows_.group());
      if (group == groups.end()) group = groups.emplace(rows_.group(), start()).first;
      Sums& sums = group->second;
      sums.totals.weight += rows_.total_weight();
      for (std::size_t first = 0; first < margins_; first += kernel::scatter_width) {
        add_strip(first, std::min(kernel::scatter_width, margins_ - first), sums);
      }
    }
    MarginTotals totals;
    for (auto& [group, sums] : groups) totals.groups.emplace(group, finish(sums));
    return totals;
  }

 private:
  /// Most of the design is the same in every scenario, so that part of all the gradients is one
  /// matrix product. What a scenario changes is summed on its own.
  struct Sums {
    MarginTotals::Group totals;
    std::vector<TransposedProduct> shared;  // By index.
    std::vector<Matrix> own;                // By index, with the spare columns' rows first.
  };

  [[nodiscard]] Sums start() const {
    Sums sums{{.values = Vector(margins_), .complements = Vector(margins_)}};
    if (!with_gradients_) return sums;
    for (const Index& index : specification_.indices) {
      sums.shared.emplace_back(index.design.columns, margins_);
      sums.own.emplace_back(spare_columns + index.design.columns, margins_);
    }
    return sums;
  }

  void add_strip(std::size_t first, std::size_t width, Sums& sums) {
    const std::size_t rows = rows_.size();
    const std::size_t indices = specification_.indices.size();
    const MutableArrays strips = strips_.with_room(indices * width, rows);
    in_index_.resize(indices);
    for (std::size_t margin = first; margin < first + width; ++margin) {
      for (std::size_t a = 0; a < indices; ++a) in_index_[a] = strips[(a * width) + margin - first];
      const MarginRows& found = reader_.read(margin, rows_.weight(), in_index_);
      sums.totals.values[margin] += kernel::dot(found.value, rows_.weight(), rows);
      if (found.complement != nullptr) {
        sums.totals.complements[margin] += kernel::dot(found.complement, rows_.weight(), rows);
      }
      if (!with_gradients_) continue;
      for (const MarginRows::Piece& piece : found.pieces) {
        add_transposed_product(*piece.matrix, piece.multiplier,
                               &sums.own[piece.index](spare_columns, margin));
      }
    }
    for (std::size_t a = 0; a < sums.shared.size(); ++a) {
      sums.shared[a].add(reader_.design(a), strips.subspan(a * width, width), first);
    }
  }

  MarginTotals::Group finish(Sums& sums) const {
    if (!with_gradients_) return std::move(sums.totals);
    Matrix gradients(specification_.coefficient_count(), margins_);
    for (std::size_t a = 0; a < sums.own.size(); ++a) {
      Matrix block = sums.shared[a].take();
      for (std::size_t margin = 0; margin < margins_; ++margin) {
        for (const std::int32_t column : reader_.changed_columns(margin, a))
          block(column, margin) = 0;
        add(block.column(margin), sums.own[a].column(margin).subspan(spare_columns));
      }
      gradients.place(specification_.first_coefficient(a), 0, block);
    }
    sums.totals.gradients = std::move(gradients);
    return std::move(sums.totals);
  }

  const Specification& specification_;
  bool with_gradients_;
  std::size_t margins_;
  RowReader rows_;
  DesignReader designs_;
  MarginReader reader_;
  Panel strips_;
  std::vector<double*> in_index_;
};

}  // namespace

void MarginTotals::merge(MarginTotals later) {
  groups.merge(later.groups);
  for (const auto& [position, more] : later.groups) {
    Group& group = groups.at(position);
    group.weight += more.weight;
    add(group.values, more.values);
    add(group.complements, more.complements);
    group.gradients += more.gradients;
  }
}

Schedule MarginPass::schedule() const {
  std::size_t size = request.coefficients.size() * request.margins.size();
  for (const Factor& factor : request.population.groups) size *= factor.levels.size();
  return {.stage = "Averaging", .totals_size = size};
}

std::unique_ptr<Worker<MarginTotals>> MarginPass::worker(const Schema& schema) const {
  return std::make_unique<MarginWorker>(request, gradients, schema);
}

}  // namespace logitude
