#pragma once

#include <string>

#include "logitude/result.hpp"

/// Results put together by hand, so that tests of words and formats need no fitted model.
namespace logitude::testing {

Change slope(const std::string& variable);
Change from_to(const std::string& variable, const Value& from, const Value& to);

/// Adds a row with its 95% Wald interval, which for a ratio is formed on the log scale.
Table& add_estimate(Table& table, const std::string& term, const Estimand& estimand,
                    double estimate, double std_error);

/// A logit of y = 1 on age, female and uninsured, with no tables yet.
Result bare_result(Verb verb);

/// Adds a variable's effect, odds ratio and coefficient to a result of `fit`.
void add_variable(Result& fit, const std::string& term, const Change& change, double effect,
                  double effect_error, double coefficient, double coefficient_error);

/// `bare_result` with estimates like those for prescriptions in the 2004 Medical Expenditure Panel.
Result sample_fit();

/// Two models, where the second has a variable that the first lacks.
Result sample_comparison();

}  // namespace logitude::testing
