#include "logitude/crosstab.hpp"

#include <utility>

#include "analysis/crosstab.hpp"
#include "api/model_state.hpp"
#include "base/message.hpp"

namespace logitude {
namespace {

void refuse_model_options(const FitOptions& options) {
  for (const auto& [name, is_given] : {std::pair{"model", options.model != FitOptions{}.model},
                                       {"group", !options.group.empty()},
                                       {"sigma", !options.sigma.empty()},
                                       {"firth", options.firth},
                                       {"drop-separated", options.drop_separated},
                                       {"case-control", options.case_control},
                                       {"prevalence", options.prevalence.has_value()},
                                       {"covariance", options.covariance.has_value()},
                                       {"covariates", options.covariates.has_value()}}) {
    if (is_given)
      throw RequestError{say("A crosstab fits no model, so leave out {}.", option(name))};
  }
}

}  // namespace

Result crosstab(const Data& data, const std::string& formula, const FitOptions& options,
                const std::string& adjust) {
  refuse_model_options(options);
  const ModelRequest request(formula, options);
  ColumnRequest columns = request.columns();
  std::optional<Expression> layers;
  if (!adjust.empty()) {
    layers = column_or_expression(adjust, "adjust");
    request_columns(*layers, columns, true);
  }
  return skipping_rows(data, columns, options, [&](const ColumnRequest& wanted) {
    return in_words(crosstab_of(request, layers, *runner_over(data, wanted, options.resources)));
  });
}

}  // namespace logitude
