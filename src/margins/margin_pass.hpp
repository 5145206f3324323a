#pragma once

#include <map>

#include "margins/margin.hpp"
#include "pass/pass.hpp"

namespace logitude {

/// The weighted sums of a request's margins, in each group that has rows.
struct MarginTotals {
  struct Group {
    double weight = 0;
    Vector values;
    Vector complements;
    Matrix gradients;  ///< In the coefficients, with a column for each margin.

    template <class Archive>
    void serialize(Archive& archive) {
      archive(weight, values, complements, gradients);
    }
  };

  std::map<std::size_t, Group> groups;

  void merge(MarginTotals later);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(groups);
  }
};

enum class Gradients : std::uint8_t { wanted, unwanted };

/// Every margin in every group, from one visit to each block.
struct MarginPass {
  using Totals = MarginTotals;

  MarginRequest request;
  Gradients gradients = Gradients::wanted;

  [[nodiscard]] Schedule schedule() const;
  [[nodiscard]] std::unique_ptr<Worker<MarginTotals>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(request, gradients);
  }
};

}  // namespace logitude
