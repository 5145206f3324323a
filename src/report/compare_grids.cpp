#include "report/compare_grids.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/message.hpp"
#include "report/difference_grids.hpp"
#include "report/estimand_words.hpp"
#include "report/grids.hpp"
#include "report/kind_words.hpp"
#include "report/model_words.hpp"
#include "report/outline.hpp"

namespace logitude {
namespace {

constexpr std::array<std::string_view, 3> side_by_side = {"effects", "odds_ratios", "coefficients"};

/// One quantity of one term, in each model that has it.
struct Line {
  Cell label;
  std::vector<Cell> estimates;
  std::vector<Cell> std_errors;
};

struct Term {
  Cell label;
  std::vector<Line> lines;
};

/// A term's heading names the variable and its change. The lines below say only what differs.
Cell line_label(const Cell& heading, const Cell& own, const Estimand& estimand,
                const Wording& words) {
  std::vector<std::string> details;
  const bool is_unit_change = (own.detail == "per unit" && heading.detail == "0 → 1") ||
                              (own.detail == "+1" && heading.detail == "per unit");
  if (own.detail != heading.detail && !own.detail.empty() && !is_unit_change)
    details.push_back(own.detail);
  if (!estimand.by.empty()) details.push_back(words.settings(estimand.by));
  if (!estimand.at.empty()) details.push_back("at " + words.settings(estimand.at));
  std::string text = quantity_heading(estimand, words);
  if (estimand.quantity == Estimand::Quantity::marginal_odds_ratio) text = "Marginal odds ratio";
  if (unit_of(estimand) == Unit::points) text += " (pp)";
  return {.text = text, .detail = joined(details, ", "), .indent = 1};
}

std::vector<Term> terms_of(const Wording& words) {
  const std::size_t models = words.result().models.size();
  std::vector<Term> terms;
  std::map<std::pair<std::string, std::string>, std::size_t> term_positions;
  std::map<std::pair<std::size_t, std::string>, std::size_t> line_positions;
  for (const std::string_view name : side_by_side) {
    const Table* table = words.result().find(name);
    for (std::size_t row = 0; table != nullptr && row < table->size(); ++row) {
      const Estimand& estimand = table->estimand(row);
      const Cell own = term_label(table->text(row, "term"), estimand, words);
      const auto [term, is_new_term] =
          term_positions.try_emplace({estimand.outcome, table->text(row, "term")}, terms.size());
      if (is_new_term) {
        terms.push_back(
            {{.text = own.text, .detail = estimand.conditions.empty() ? own.detail : ""}});
        if (!estimand.outcome.empty()) terms.back().label.text.insert(0, estimand.outcome + ": ");
      }
      std::vector<Line>& lines = terms[term->second].lines;
      const Cell label = line_label(terms[term->second].label, own, estimand, words);
      const auto [line, is_new_line] =
          line_positions.try_emplace({term->second, label.shown()}, lines.size());
      if (is_new_line)
        lines.push_back({label, std::vector<Cell>(models), std::vector<Cell>(models)});

      const auto model = static_cast<std::size_t>(table->number(row, "model")) - 1;
      const RoundedEstimate shown = rounded_as_pair(*table, row, unit_of(estimand), words.digits());
      lines[line->second].estimates.at(model) =
          shown.estimate.text.empty() ? Cell{std::string(no_estimate)} : shown.estimate;
      lines[line->second].std_errors.at(model) = in_parentheses(shown.std_error);
    }
  }
  std::ranges::stable_partition(
      terms, [](const Term& term) { return !term.label.text.ends_with("Intercept"); });
  return terms;
}

void add_line(Grid& grid, Cell label, const std::vector<Cell>& cells = {}) {
  grid.columns.front().cells.push_back(std::move(label));
  for (std::size_t model = 0; model + 1 < grid.columns.size(); ++model) {
    grid.columns[model + 1].cells.push_back(cells.empty() ? Cell{} : cells[model]);
  }
}

void add_term(Grid& grid, const Term& term) {
  const bool is_intercept = term.lines.size() == 1 && term.label.text.ends_with("Intercept");
  if (!is_intercept) add_line(grid, term.label);
  for (const Line& line : term.lines) {
    add_line(grid, is_intercept ? term.label : line.label, line.estimates);
    add_line(grid, {.text = "SE", .indent = is_intercept ? 0 : 1, .is_repeat = true},
             line.std_errors);
  }
}

void add_fit_statistics(Grid& grid, const Wording& words) {
  constexpr std::array<std::string_view, 11> names = {
      "n",   "events", "clusters",  "groups", "group_sd", "log_likelihood",
      "aic", "bic",    "pseudo_r2", "r2",     "rmse"};
  const Table* table = words.result().find("models");
  grid.breaks.push_back(grid.rows());
  for (const std::string_view name : names) {
    std::vector<Cell> cells;
    for (const ModelDescription& model : words.result().models) {
      const bool is_listed = table != nullptr && cells.size() < table->size();
      const double value = is_listed ? table->number(cells.size(), name) : model.summary[name];
      cells.push_back(summary_cell(name, value, words.digits()));
      cells.back().is_flush = true;
    }
    if (!std::ranges::all_of(cells, &std::string::empty, &Cell::text))
      add_line(grid, {heading_of(name)}, cells);
  }
}

/// For each distinct text, the numbers of the models that have it: "(1), (3): y ~ x".
std::vector<std::string> keyed_by_model(const std::vector<std::string>& texts) {
  std::vector<std::string> notes;
  for (auto text = texts.begin(); text != texts.end(); ++text) {
    if (std::find(texts.begin(), text, *text) != text) continue;
    std::vector<std::string> numbers;
    for (std::size_t model = 0; model < texts.size(); ++model) {
      if (texts[model] == *text) numbers.push_back(say("({})", model + 1));
    }
    notes.push_back(numbers.size() == texts.size() ? *text : joined(numbers, ", ") + ": " + *text);
  }
  return notes;
}

/// Least squares has a normal density, and a conditional logit takes each group's events as given.
bool have_one_kind_of_likelihood(const std::vector<ModelDescription>& models) {
  return std::ranges::all_of(std::array{&is_linear, &is_conditional}, [&](auto is_of_kind) {
    const auto count = std::ranges::count_if(models, is_of_kind);
    return count == 0 || count == std::ssize(models);
  });
}

std::vector<std::string> notes_of(const Wording& words) {
  std::vector<std::string> formulas;
  std::vector<std::string> errors;
  for (const ModelDescription& model : words.result().models) {
    formulas.push_back(model.formula);
    errors.push_back(capitalised(standard_errors_of(model, words)) + " in parentheses.");
  }
  std::vector<std::string> notes = keyed_by_model(formulas);
  notes.push_back(joined(keyed_by_model(errors), " "));
  const Table* effects = words.result().find("effects");
  if (effects != nullptr && effects->size() > 0)
    notes.back() += " " + effects_note(effects->estimand(0), words);
  if (const Table* ratios = words.result().find("odds_ratios");
      ratios != nullptr && ratios->size() > 0) {
    notes.back() +=
        say(" {} are conditional on each model's other terms, and do not compare across columns.",
            ratios->estimand(0).outcome.empty() ? "Odds ratios" : "Relative-risk ratios");
  }
  if (!have_one_kind_of_likelihood(words.result().models)) {
    notes.back() += " Log likelihoods, AIC and BIC compare only within a kind of model.";
  }
  return notes;
}

Grid journal_grid(const Wording& words) {
  const std::vector<ModelDescription>& models = words.result().models;
  Grid grid{
      .name = "models", .columns = {{.kind = GridColumn::Kind::label}}, .notes = notes_of(words)};
  if (words.medium() == Medium::paper) grid.title = "Models of " + words.event();
  for (const ModelDescription& model : models) {
    const bool has_company = models.front().options.model != models.back().options.model;
    std::string group = short_title(model);
    if (model.split) group = (has_company ? group + ", " : "") + words.settings({&*model.split, 1});
    grid.columns.push_back({.heading = say("({})", grid.columns.size()), .group = group});
  }
  for (const Term& term : terms_of(words)) add_term(grid, term);
  add_fit_statistics(grid, words);
  return grid;
}

}  // namespace

std::vector<Grid> compare_grids(const Wording& words) {
  std::vector<Grid> grids = {journal_grid(words)};
  for (const Table& table : words.result().tables) {
    const bool is_shown =
        std::ranges::count(side_by_side, table.name()) > 0 || table.name() == "models";
    if (!is_shown && table.name() != "covariance")
      std::ranges::move(difference_grids(table, words), back_inserter(grids));
  }
  return grids;
}

}  // namespace logitude
