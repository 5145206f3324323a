#include "analysis/diagnose.hpp"

#include <cmath>

#include "analysis/calibration.hpp"
#include "analysis/discrimination.hpp"
#include "analysis/fit_statistics.hpp"
#include "analysis/influential_rows.hpp"
#include "analysis/link_check.hpp"
#include "analysis/sigma_sensitivity.hpp"
#include "analysis/variance_inflation.hpp"
#include "analysis/verbs.hpp"
#include "analysis/worksheet.hpp"
#include "data/spill.hpp"

namespace logitude {
namespace {

void add_test(const std::string& name, const Test& test, Result& result) {
  if (std::isnan(test.p_value)) return;
  table_in(result, "tests")
      .add_row(name)
      .set("statistic", test.statistic)
      .set("df", test.df)
      .set("p_value", test.p_value);
}

void add_table(Table table, Result& result) {
  if (table.size() > 0) result.tables.push_back(std::move(table));
}

bool has_one_index(const Fit& fit) { return fit.specification.family.kind == Family::Kind::binary; }

/// The checks that set fitted probabilities beside outcomes.
void check_probabilities(const Fit& fit, const Runner& runner, Result& result) {
  const Specification& specification = fit.specification;
  const MarginRequest fitted{
      .specification = specification,
      .coefficients = specification.joint_basis().coefficients(fit.parameters),
      .margins = {Margin{}}};
  Overflow memory(runner.resources());
  const std::pmr::vector<Risk> risks = sorted_risks(fitted, runner, memory);
  add_discrimination(risks, result);
  Calibration calibration = calibration_of(risks, fitted, fit, runner);
  result.figure_data.push_back(calibration.table);
  add_table(std::move(calibration.table), result);
  if (risks.size() <= fit.parameters.size()) {
    result.notes.push_back({"saturated",
                            "The model has a coefficient for each distinct fitted value, so it "
                            "matches their rates exactly and its form cannot be tested."});
    return;
  }
  add_test("hosmer-lemeshow", calibration.hosmer_lemeshow, result);
  if (has_one_index(fit) && risks.size() > 2) add_test("link", link_test(fit, runner), result);
}

}  // namespace

Result diagnosis_of(const Fit& fit, const Runner& runner) {
  Result result = result_about(fit, Verb::diagnose);
  add_pseudo_r2_family(fit, result.summary);
  if (fit.gives_probabilities() && fit.description.outcomes.empty()) {
    check_probabilities(fit, runner, result);
  } else {
    result.notes.push_back({"no-calibration",
                            "Calibration and discrimination are left out: they need the fitted "
                            "probability of one event."});
  }
  add_information_criteria(fit, result.summary);
  if (fit.specification.sample.weight) {
    result.notes.push_back({"no-information-criteria",
                            "AIC and BIC are left out: under sampling weights there is no true "
                            "likelihood to penalise."});
  }
  add_table(sigma_sensitivity(fit, runner), result);
  if (fit.description.outcomes.empty()) add_table(variance_inflation(fit), result);
  if (has_one_index(fit)) add_table(influential_rows(fit, runner), result);
  return result;
}

}  // namespace logitude
