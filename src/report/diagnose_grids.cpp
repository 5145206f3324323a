#include "report/diagnose_grids.hpp"

#include <algorithm>
#include <numeric>

#include "base/message.hpp"
#include "report/grids.hpp"

namespace logitude {
namespace {

/// The terms with the most inflation, in formula order. JSON and `--table` have the rest.
Grid collinearity_grid(const Table& table, const Wording& words) {
  constexpr std::size_t most = 10;
  std::vector<std::size_t> rows(table.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::stable_sort(rows, std::greater{}, [&](auto row) { return table["vif"][row]; });
  rows.resize(std::min(most, rows.size()));
  std::ranges::sort(rows);
  Grid grid = grid_of(table.select(rows), words);
  if (rows.size() < table.size())
    grid.notes.push_back(say("The {} largest of {}.", rows.size(), table.size()));
  return grid;
}

Grid sensitivity_grid(const Table& table, const Wording& words) {
  Grid grid = grid_of(table, words);
  const char* ratio = words.model().outcomes.empty() ? "Odds ratio" : "Relative-risk ratio";
  for (GridColumn& column : grid.columns) {
    if (column.kind != GridColumn::Kind::number) continue;
    column.group = column.heading.starts_with("Effect") ? "Average effect" : ratio;
    column.heading = column.heading.ends_with("elasticity") ? "Elasticity" : "Derivative";
  }
  grid.notes.emplace_back(
      say("Derivatives are with respect to log σ{}. An elasticity is the percentage change when σ "
          "is 1% larger.",
          table.find("effect") != nullptr ? ", and effects are in probability" : ""));
  return grid;
}

Grid diagnostic_grid(const Table& table, const Wording& words) {
  if (table.name() == "collinearity") return collinearity_grid(table, words);
  if (table.name() == "sigma_sensitivity") return sensitivity_grid(table, words);
  Grid grid = grid_of(table, words);
  if (table.name() == "calibration") {
    grid.columns.front().kind = GridColumn::Kind::label;
    grid.notes.push_back(say("Rates of the event in {} of the sample, by fitted probability.",
                             table.size() == 10 ? "tenths" : "parts"));
  } else if (table.name() == "tests") {
    for (Cell& name : grid.columns.front().cells) name.text = heading_of(name.text);
  }
  return grid;
}

}  // namespace

std::vector<Grid> diagnose_grids(const Wording& words) {
  std::vector<Grid> grids;
  for (const Table& table : words.result().tables) grids.push_back(diagnostic_grid(table, words));
  return grids;
}

}  // namespace logitude
