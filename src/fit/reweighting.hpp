#pragma once

#include "design/sample.hpp"

namespace logitude {

/// What takes a sample that was drawn by its outcome back to the population. By default, nothing.
struct Reweighting {
  double case_weight = 1;
  double control_weight = 1;

  /// For a sample whose event rate is `rate`, from a population where it is `prevalence`.
  static Reweighting to(double prevalence, double rate);

  [[nodiscard]] bool applies() const { return case_weight != control_weight; }
  [[nodiscard]] double weight_of(double outcome) const {
    return outcome > 0 ? case_weight : control_weight;
  }
  /// The sample's log odds less the population's. The likelihood adds it to the index, so the
  /// fitted intercept is the population's.
  [[nodiscard]] double sampling_offset() const;
  /// `sample` with these weights too, for a reader that takes counts together.
  [[nodiscard]] Sample of(Sample sample) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(case_weight, control_weight);
  }
};

}  // namespace logitude
