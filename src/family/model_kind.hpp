#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "family/likelihood.hpp"
#include "family/response.hpp"

namespace logitude {

struct Family;

/// One of a model's indices, before it has a design.
struct IndexPlan {
  enum class Source {
    formula,
    sigma,    ///< The terms of `--sigma`.
    constant  ///< No terms: one coefficient, called `name`.
  };

  Source source = Source::formula;
  /// Whether the model has no use for a constant here. The design still gets one, with its
  /// coefficient held at 0, so that factors have a reference and constant terms are collinear.
  bool implicit_constant = false;
  std::string name;         ///< Stands before its coefficients' names, as in "sigma:".
  std::size_t outcome = 0;  ///< Which one it belongs to, if the model has several.
  bool log_odds_ratios = false;
};

/// Where the search for the maximum begins.
struct StartPlan {
  std::vector<double> intercepts;  ///< Of the indices in turn. All else is 0.
  /// Whether the first index then moves to the maximum of the plain binary model.
  bool from_binary_fit = false;
};

/// What sets one kind of model apart. Each kind is a file, and one line in family.cpp.
class ModelKind {
 public:
  ModelKind() = default;
  ModelKind(const ModelKind&) = delete;
  ModelKind& operator=(const ModelKind&) = delete;
  virtual ~ModelKind() = default;

  [[nodiscard]] virtual std::string title(const Family& family) const = 0;
  [[nodiscard]] virtual std::vector<IndexPlan> indices(const Family& family) const = 0;
  /// `shares` are the outcomes' shares of the sample: the base, or the non-event, first.
  [[nodiscard]] virtual StartPlan start(const Family& family,
                                        std::span<const double> shares) const = 0;

  [[nodiscard]] virtual std::unique_ptr<Likelihood> likelihood(const Family& family) const = 0;
  /// Not called if there is a `why_no_response`.
  [[nodiscard]] virtual std::unique_ptr<Response> response(const Family& family) const = 0;
  /// Why the model gives no probabilities, and what to do instead. Empty if it gives them.
  [[nodiscard]] virtual std::string why_no_response() const { return {}; }
};

const ModelKind& binary_kind();
const ModelKind& heteroskedastic_kind();
const ModelKind& multinomial_kind();
const ModelKind& conditional_kind();
const ModelKind& random_intercept_kind();

}  // namespace logitude
