#include "report/fit_grids.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/message.hpp"
#include "report/estimand_words.hpp"
#include "report/grids.hpp"
#include "report/outline.hpp"

namespace logitude {
namespace {

using Rows = std::vector<std::size_t>;

/// One of the three tables, if the result has it, with its rows by outcome and term.
class IndexedTable {
 public:
  IndexedTable(const Result& result, std::string_view name) : table(result.find(name)) {
    for (std::size_t row = 0; row < size(); ++row) rows_[key_of(*table, row)] = row;
  }

  [[nodiscard]] std::size_t size() const { return table == nullptr ? 0 : table->size(); }
  [[nodiscard]] std::size_t counterpart(const Table& other, std::size_t row) const {
    const auto found = rows_.find(key_of(other, row));
    return found == rows_.end() ? no_row : found->second;
  }

  const Table* table;

 private:
  using Key = std::pair<std::string, std::string>;
  static Key key_of(const Table& table, std::size_t row) {
    return {table.estimand(row).outcome, table.text(row, "term")};
  }

  std::map<Key, std::size_t> rows_;
};

struct Line {
  std::size_t effect = no_row;
  std::size_t coefficient = no_row;
};

bool is_per_unit(const Change& change) {
  if (change.kind != Change::Kind::from_to) return change.step == 1;
  const auto* from = std::get_if<double>(&change.from);
  const auto* to = std::get_if<double>(&change.to);
  return from != nullptr && to != nullptr && *to - *from == 1;
}

bool stands_alone(const Estimand& term) {
  return term.changes.size() == 1 && term.conditions.empty();
}

bool are_of_one_change(const Estimand& effect, const Estimand& term) {
  return effect.changes == term.changes ||
         (is_per_unit(effect.changes.front()) && is_per_unit(term.changes.front()));
}

class FitLayout {
 public:
  explicit FitLayout(const Wording& words)
      : words_(words),
        effects_(words.result(), "effects"),
        ratios_(words.result(), "odds_ratios"),
        coefficients_(words.result(), "coefficients") {}

  [[nodiscard]] std::vector<Grid> grids() const {
    std::vector<Line> variables = lines_of_effects();
    std::vector<Line> others = lines_of_other_terms(variables);
    const bool are_intercepts = std::ranges::all_of(others, [&](const Line& line) {
      return coefficients_.table->text(line.coefficient, "term") == "Intercept";
    });
    if (variables.empty() || are_intercepts) {
      variables.insert(variables.end(), others.begin(), others.end());
      others.clear();
    }
    std::vector<Grid> grids = {grid_of_lines(variables)};
    grids[0].name = "fit";
    if (effects_.size() > 0) grids[0].notes = {effects_note(effects_.table->estimand(0), words_)};
    if (words_.medium() == Medium::paper) grids[0].title = "Estimates for " + subject();
    if (!others.empty()) {
      grids.push_back(grid_of_lines(others));
      grids[1].name = "terms";
      grids[1].title = "Other terms of the model";
    }
    if (!words_.model().options.sigma.empty()) {
      grids.back().title = "Terms of log σ, and other terms of the model";
      grids.back().notes.emplace_back(
          "Coefficients are on the scale of a row whose terms of log σ are all 0. Effects pass "
          "through σ too, and no one ratio holds for all rows.");
    }
    if (ratios_.size() > 0) {
      grids[0].notes.push_back(ratios_note(variables));
      grids[0].notes = {joined(grids[0].notes, " ")};
    }
    return grids;
  }

 private:
  [[nodiscard]] bool is_multinomial() const { return !words_.model().outcomes.empty(); }
  [[nodiscard]] std::string subject() const {
    return is_multinomial() ? words_.name(outcome_text(words_.model())) : words_.event();
  }

  [[nodiscard]] std::vector<Line> lines_of_effects() const {
    std::vector<Line> lines;
    for (std::size_t row = 0; row < effects_.size(); ++row) {
      lines.push_back({.effect = row});
      const std::size_t term = coefficients_.counterpart(*effects_.table, row);
      if (term == no_row || !stands_alone(coefficients_.table->estimand(term))) continue;
      // A variable coded 10 and 20 has an effect of that change, but an odds ratio per unit.
      if (!are_of_one_change(effects_.table->estimand(row), coefficients_.table->estimand(term))) {
        lines.emplace_back();
      }
      lines.back().coefficient = term;
    }
    return lines;
  }

  [[nodiscard]] std::vector<Line> lines_of_other_terms(const std::vector<Line>& shown) const {
    std::vector<bool> is_shown(coefficients_.size());
    for (const Line& line : shown) {
      if (line.coefficient != no_row) is_shown[line.coefficient] = true;
    }
    std::vector<Line> lines;
    for (std::size_t row = 0; row < coefficients_.size(); ++row) {
      if (!is_shown[row]) lines.push_back({.coefficient = row});
    }
    std::ranges::stable_partition(lines, [&](const Line& line) {
      return coefficients_.table->text(line.coefficient, "term") != "Intercept";
    });
    return lines;
  }

  [[nodiscard]] std::pair<const Table&, std::size_t> source_of(const Line& line) const {
    if (line.effect != no_row) return {*effects_.table, line.effect};
    return {*coefficients_.table, line.coefficient};
  }

  [[nodiscard]] Grid grid_of_lines(std::vector<Line> lines) const {
    const std::vector<std::string>& outcomes = words_.model().outcomes;
    std::ranges::stable_sort(lines, {}, [&](const Line& line) {
      const auto [table, row] = source_of(line);
      return std::ranges::find(outcomes, table.estimand(row).outcome) - outcomes.begin();
    });
    Outline outline(words_);
    Rows effects, ratios, coefficients;
    for (const Line& line : lines) {
      const auto [table, row] = source_of(line);
      outline.add(table, row);
      effects.push_back(line.effect);
      coefficients.push_back(line.coefficient);
      ratios.push_back(line.coefficient == no_row
                           ? no_row
                           : ratios_.counterpart(*coefficients_.table, line.coefficient));
    }
    Grid grid{.columns = {outline.labels()}};
    add_with_interval(grid, effects_, outline.spread(effects), "Effect on probability", "points");
    add_with_interval(grid, ratios_, outline.spread(ratios),
                      is_multinomial() ? "Relative-risk ratio" : "Odds ratio",
                      is_multinomial() ? "RRR" : "OR");
    add_coefficients(grid, outline.spread(coefficients));
    grid.drop_empty_columns();
    return grid;
  }

  void add_with_interval(Grid& grid, const IndexedTable& source, const Rows& rows,
                         const std::string& group, const std::string& heading) const {
    if (source.table == nullptr) return;
    EstimateColumns columns = estimate_columns(*source.table, rows, words_);
    columns.estimate.heading = heading;
    columns.estimate.group = columns.interval.group = group;
    grid.columns.push_back(std::move(columns.estimate));
    grid.columns.push_back(std::move(columns.interval));
  }

  void add_coefficients(Grid& grid, const Rows& rows) const {
    if (coefficients_.table == nullptr) return;
    EstimateColumns columns = estimate_columns(*coefficients_.table, rows, words_);
    columns.estimate.heading = "β";
    columns.p_value.is_optional = true;
    for (GridColumn* column : {&columns.estimate, &columns.std_error, &columns.p_value}) {
      column->group = "Coefficient";
      grid.columns.push_back(std::move(*column));
    }
  }

  [[nodiscard]] std::string ratios_note(const std::vector<Line>& variables) const {
    const ModelDescription& model = words_.model();
    std::string note =
        is_multinomial()
            ? say("Relative-risk ratios compare each outcome with {}, and", model.outcomes.front())
            : "Odds ratios";
    note += say(" are conditional on {}.", conditions_of_odds_ratios(model, words_));

    std::vector<std::string> shared;
    for (const Line& line : variables) {
      if (line.effect == no_row) continue;
      const Estimand& effect = effects_.table->estimand(line.effect);
      const std::size_t term = coefficients_.counterpart(*effects_.table, line.effect);
      const bool is_base = is_multinomial() && effect.outcome == model.outcomes.front();
      if (is_base || (term != no_row && stands_alone(coefficients_.table->estimand(term))))
        continue;
      const std::string name = words_.name(effect.changes.front().variable);
      if (std::ranges::count(shared, name) == 0) shared.push_back(name);
    }
    return shared.empty() ? note
                          : say("{} There is no single one for {}.", note, listed(shared, "or"));
  }

  const Wording& words_;
  IndexedTable effects_;
  IndexedTable ratios_;
  IndexedTable coefficients_;
};

}  // namespace

std::vector<Grid> fit_grids(const Wording& words) {
  constexpr std::array<std::string_view, 4> not_apart = {"effects", "odds_ratios", "coefficients",
                                                         "covariance"};
  std::vector<Grid> grids = FitLayout(words).grids();
  for (const Table& table : words.result().tables) {
    if (std::ranges::count(not_apart, table.name()) == 0) grids.push_back(grid_of(table, words));
  }
  return grids;
}

}  // namespace logitude
