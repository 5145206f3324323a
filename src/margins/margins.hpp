#pragma once

#include <unordered_map>

#include "estimates/estimate.hpp"
#include "fit/fit.hpp"
#include "margins/margin.hpp"

namespace logitude {

/// For whom, and in what circumstances, to average.
struct Circumstances {
  Scenario scenario;
  std::size_t group = 0;
  std::size_t outcome = 0;

  /// The same, with a substitution that is made before the others.
  [[nodiscard]] Circumstances after(Substitution substitution) const;
};

/// The estimates that one fit offers on one population. It notes which margins they need, each
/// once, for an Inquiry to evaluate.
class Margins {
 public:
  Margins(const Fit& fit, Population population, std::uint32_t source);

  [[nodiscard]] const Fit& fit() const { return fit_; }
  [[nodiscard]] const WorkingBasis& basis() const { return basis_; }
  [[nodiscard]] const MarginRequest& request() const { return request_; }

  /// Makes the request one about a resample, and the parameters that were fitted to it.
  void move_to(Sample sample, std::span<const double> parameters);

  /// A dropped coefficient counts as 0.
  [[nodiscard]] Estimate coefficient(std::size_t position) const;

  Estimate probability(const Circumstances& where);
  /// Of the average probability.
  Estimate log_odds(const Circumstances& where);
  /// The average derivative of the probability along no, one or two directions.
  Estimate derivative(const Circumstances& where, std::vector<Direction> directions);
  /// Likewise of its logarithm, along one direction at most.
  Estimate derivative_of_logarithm(const Circumstances& where, std::vector<Direction> directions);

 private:
  struct Hash {
    std::size_t operator()(const Margin& margin) const;
  };

  /// False if a ready-made square or product would move without its factors, or they without it.
  [[nodiscard]] bool is_possible(const Scenario& scenario,
                                 std::span<const Direction> directions) const;
  Estimate average(Margin margin, std::size_t group);
  Leaf leaf(Margin margin, std::size_t group);

  const Fit& fit_;
  std::uint32_t source_;
  WorkingBasis basis_;
  MarginRequest request_;
  std::unordered_map<Margin, std::uint32_t, Hash> positions_;
};

}  // namespace logitude
