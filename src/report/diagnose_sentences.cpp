#include "report/diagnose_sentences.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"

namespace logitude {
namespace {

/// The row where `column` is furthest from 0, or the table's size if it is NaN throughout.
std::size_t row_of_largest(const Table& table, std::string_view column) {
  std::size_t best = table.size();
  double largest = -1;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const double size = std::abs(table.number(row, column));
    if (size > largest) largest = size, best = row;
  }
  return best;
}

std::string discrimination_sentence(const Wording& words) {
  const double auc = words.result().summary["auc"];
  if (std::isnan(auc)) return {};
  return say(
      "Of a row with the event and one without, the model gives the first the higher probability "
      "{} of the time; 50% is chance. These are the rows it was fitted to, which flatters it.",
      percent_text(auc));
}

std::string range_sentence(const Wording& words) {
  const Summary& summary = words.result().summary;
  if (std::isnan(summary["mean_probability"])) return {};
  const FitOptions& options = words.model().options;
  const double rate = options.prevalence.value_or(summary["event_rate"]);
  if (summary["lowest_probability"] == summary["highest_probability"]) {
    return say("Every row has the same fitted probability, {}.",
               percent_text(summary["mean_probability"]));
  }
  const std::string range =
      say("Fitted probabilities run from {} to {} and average {}",
          words.numerals(percent_text(summary["lowest_probability"])),
          percent_text(summary["highest_probability"]), percent_text(summary["mean_probability"]));
  if (std::abs(summary["mean_probability"] - rate) > 1e-9 * rate) {
    return say(
        "{}, against an event rate of {}. Only a plain logit or linear model with an "
        "intercept must make the two equal.",
        range, percent_text(rate));
  }
  return range +
         ", exactly the event rate. The fit's equations require that, so it is no sign "
         "of a good model.";
}

std::string test_sentence(const Table& tests, std::size_t row, const Wording& words) {
  const double p = tests.number(row, "p_value");
  const bool rejects = p < 1 - words.model().options.level;
  if (tests.text(row, "term") == "link") {
    return say(
        "The link test {} ({}){}.",
        rejects ? "finds a bend that the model misses" : "finds no bend that the model misses",
        words.p_value(p), rejects ? ": try a spline, an interaction or another link" : "");
  }
  return say("Observed rates {} the predicted ones by more than chance (Hosmer-Lemeshow, {}){}.",
             rejects ? "depart from" : "do not depart from", words.p_value(p),
             rejects ? "; the calibration table shows whether by enough to matter" : "");
}

std::string sensitivity_sentence(const Table& table, const Wording& words) {
  const bool has_ratios = table.find("odds_ratio") != nullptr;
  const std::size_t row = row_of_largest(table, has_ratios ? "odds_ratio_elasticity" : "effect");
  if (row == table.size()) return {};
  std::vector<std::string> changes;
  const auto add = [&](std::string_view noun, double elasticity) {
    if (std::isnan(elasticity)) return;
    changes.push_back(say("its {} {}% {}", noun, significant(std::abs(elasticity), 2),
                          elasticity < 0 ? "smaller" : "larger"));
  };
  add(words.model().outcomes.empty() ? "odds ratio" : "relative-risk ratio",
      table.number(row, "odds_ratio_elasticity"));
  add("average effect", table.number(row, "effect_elasticity"));
  std::string subject = words.term(table.text(row, "term"));
  if (!table.estimand(row).outcome.empty()) subject += " and " + words.event(table.estimand(row));
  return say("With σ 1% larger, every coefficient would be 1% smaller. For {}, that makes {}.",
             subject, listed(changes));
}

std::string collinearity_sentence(const Table& table, const Wording& words) {
  constexpr double notable = 10;
  const std::size_t row = row_of_largest(table, "vif");
  if (row == table.size()) return {};
  const double vif = table.number(row, "vif");
  if (vif < notable) {
    return say("No term is close to collinear: the largest variance inflation is {}.",
               significant(vif, 2));
  }
  return say(
      "The other terms inflate the variance of {} {} times. Between a variable and its own powers "
      "or products that does no harm to effects.",
      words.term(table.text(row, "term")), significant(vif, 2));
}

std::string influence_sentence(const Table& table) {
  constexpr double notable = 0.5;
  const double distance = table.number(0, "cooks_distance");
  const std::string row = with_commas(table.number(0, "row"));
  if (std::isinf(distance)) return say("Row {} alone decides a coefficient.", row);
  if (distance < notable) {
    return say("No one row moves the fit much: the largest Cook's distance is {}, in row {}.",
               significant(distance, 2), row);
  }
  return say("Row {} moves the fit markedly: its Cook's distance is {}. Check its values.", row,
             significant(distance, 2));
}

}  // namespace

std::vector<std::string> diagnose_sentences(const Wording& words) {
  const Result& result = words.result();
  std::vector<std::string> sentences = {discrimination_sentence(words), range_sentence(words)};
  if (const Table* tests = result.find("tests")) {
    for (std::size_t row = 0; row < tests->size(); ++row)
      sentences.push_back(test_sentence(*tests, row, words));
  }
  if (const Table* table = result.find("sigma_sensitivity"))
    sentences.push_back(sensitivity_sentence(*table, words));
  if (const Table* table = result.find("collinearity"))
    sentences.push_back(collinearity_sentence(*table, words));
  if (const Table* table = result.find("influential_rows"))
    sentences.push_back(influence_sentence(*table));
  std::erase(sentences, "");
  return sentences;
}

}  // namespace logitude
