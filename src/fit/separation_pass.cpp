#include "fit/separation_pass.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "fit/index_reader.hpp"

namespace logitude {
namespace {

/// Calls `visit(row, column, value)` for the entries of some rows, in the spare columns too.
template <class Visit>
void for_entries(const BlockMatrix& x, std::size_t first, std::size_t end, const Visit& visit) {
  for (const BlockMatrix::Dense entry : x.dense) {
    for (std::size_t i = first; i < end; ++i) visit(i, entry.column, entry.scale * entry.values[i]);
  }
  for (const kernel::Coded entry : x.coded) {
    for (std::size_t i = first; i < end; ++i) {
      visit(i, entry.columns[i], entry.scale * entry.value(i));
    }
  }
}

class ExponentWorker final : public Worker<Exponents> {
 public:
  ExponentWorker(const ExponentPass& pass, const Schema& schema)
      : basis_(pass.index.basis), reader_(pass.sample, pass.index, schema) {}

  Exponents sweep(const Stretch& stretch) override {
    ByColumn sums(basis_.working_columns());
    ByColumn counts(basis_.working_columns());
    for (reader_.rows.start(stretch); reader_.rows.next();) {
      const BlockMatrix& x = reader_.matrix();
      for_entries(x, 0, x.rows, [&](std::size_t, std::int32_t column, double value) {
        if (value == 0) return;
        const auto biased = static_cast<int>(std::bit_cast<std::uint64_t>(std::abs(value)) >> 52);
        sums.data()[column] += biased - 1023;
        ++counts.data()[column];
      });
    }
    return {reader_.by_parameter(sums), reader_.by_parameter(counts)};
  }

 private:
  const WorkingBasis& basis_;
  IndexReader reader_;
};

class SideWorker final : public Worker<Sides> {
 public:
  SideWorker(const SidePass& pass, const Schema& schema)
      : pass_(pass),
        reader_(pass.sample, pass.index, schema, Counts::apart),
        units_(per_unit([](std::size_t) { return 1; })),
        normal_(per_unit([&](std::size_t j) { return pass.direction[j]; })),
        scrambler_(per_unit([](std::size_t j) { return std::sin(j + 1); })),
        parameter_of_(pass.index.basis.working_columns()) {
    std::int32_t parameter = 0;
    for (const std::size_t place : pass.index.basis.places()) parameter_of_[place] = parameter++;
  }

  Sides sweep(const Stretch& stretch) override {
    Sides sides{Vector(pass_.scales.size())};
    ByColumn total(parameter_of_.size());
    for (reader_.rows.start(stretch); reader_.rows.next();) add_block(sides, total);
    sides.total = reader_.by_parameter(total);
    for (std::size_t j = 0; j < sides.total.size(); ++j) sides.total[j] /= pass_.scales[j];
    return sides;
  }

 private:
  /// Weights on the scaled columns, as weights on the working ones.
  template <class Weight>
  [[nodiscard]] ByColumn per_unit(const Weight& weight) const {
    Vector weights;
    for (const double scale : pass_.scales) weights.push_back(weight(weights.size()) / scale);
    return ByColumn::weights(pass_.index.basis.spread(weights));
  }

  void add_block(Sides& sides, ByColumn& total) {
    const BlockMatrix& x = reader_.matrix();
    const MutableArrays scratch = scratch_.with_room(5, x.rows);
    double* largest = scratch[0];
    double* magnitude = scratch[1];
    double* along = scratch[2];
    double* fingerprint = scratch[3];
    double* factor = scratch[4];
    std::fill_n(largest, x.rows, 0);
    std::fill_n(magnitude, x.rows, 1);
    for_entries(x, 0, x.rows, [&](std::size_t i, std::int32_t column, double value) {
      largest[i] = std::max(largest[i], std::abs(value * units_.data()[column]));
      magnitude[i] += std::abs(value * normal_.data()[column]);
    });
    multiply(x, normal_, along);
    multiply(x, scrambler_, fingerprint);
    const double* outcome = reader_.rows.outcome();
    for (std::size_t i = 0; i < x.rows; ++i) {
      const double sign = outcome[i] > 0 ? 1 : -1;
      factor[i] = largest[i] > 0 ? sign / largest[i] : 0;
      if (std::abs(along[i]) <= tie_tolerance * magnitude[i]) continue;
      if (sign * along[i] > 0) {
        ++sides.separated;
        sides.narrowest = std::min(sides.narrowest, std::abs(along[i]));
      } else {
        add_violator({factor[i] * along[i], factor[i] * fingerprint[i]}, x, i, factor[i], sides);
      }
    }
    add_transposed_product(x, factor, total.data());
  }

  void add_violator(const Sides::Rank& rank, const BlockMatrix& x, std::size_t i, double factor,
                    Sides& sides) const {
    auto& worst = sides.violators;
    if (worst.size() == sides.most_violators() && rank >= worst.rbegin()->first) return;
    const auto [entry, is_new] = worst.try_emplace(rank);
    if (!is_new) return;
    SparseRow& row = entry->second;
    for_entries(x, i, i + 1, [&](std::size_t, std::int32_t column, double value) {
      const double scaled = factor * value * units_.data()[column];
      if (scaled == 0) return;
      row.columns.push_back(parameter_of_[column]);
      row.values.push_back(scaled);
    });
    if (worst.size() > sides.most_violators()) worst.erase(std::prev(worst.end()));
  }

  const SidePass& pass_;
  IndexReader reader_;
  ByColumn units_;
  ByColumn normal_;
  ByColumn scrambler_;  // Arbitrary weights, under which only equal rows have equal sums.
  std::vector<std::int32_t> parameter_of_;
  Panel scratch_;
};

}  // namespace

void Sides::merge(Sides later) {
  add(total, later.total);
  separated += later.separated;
  narrowest = std::min(narrowest, later.narrowest);
  violators.merge(later.violators);
  while (violators.size() > most_violators()) violators.erase(std::prev(violators.end()));
}

std::unique_ptr<Worker<Exponents>> ExponentPass::worker(const Schema& schema) const {
  return std::make_unique<ExponentWorker>(*this, schema);
}

std::unique_ptr<Worker<Sides>> SidePass::worker(const Schema& schema) const {
  return std::make_unique<SideWorker>(*this, schema);
}

}  // namespace logitude
