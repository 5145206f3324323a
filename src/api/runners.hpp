#pragma once

#include <memory>

#include "fit/clusters.hpp"
#include "logitude/data.hpp"
#include "logitude/options.hpp"
#include "pass/runner.hpp"

namespace logitude {

/// A runner over some columns of `data`, which are read now unless they already were. Those that
/// are in `fitted` are made to hold what they held then.
std::unique_ptr<Runner> runner_over(const Data& data, const ColumnRequest& columns,
                                    const Resources& resources, const Schema& fitted = {});

/// Gives `analysis` a request that lets the source skip rows which `options.where` rules out.
template <class Analysis>
auto skipping_rows(const Data& data, const ColumnRequest& columns, const FitOptions& options,
                   const Analysis& analysis) {
  ColumnRequest fewer = columns;
  if (!is_survey(options)) fewer.where = options.where;
  try {
    return analysis(fewer);
  } catch (const Error&) {
    if (fewer.where.empty() || !data.has_skipped_rows()) throw;
  }
  // The error may name a row by the wrong number, or miss a level that only skipped rows have.
  return analysis(columns);
}

}  // namespace logitude
