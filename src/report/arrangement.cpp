#include "report/arrangement.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "report/compare_grids.hpp"
#include "report/crosstab_words.hpp"
#include "report/diagnose_grids.hpp"
#include "report/fit_grids.hpp"
#include "report/grids.hpp"
#include "report/model_words.hpp"
#include "report/paragraphs.hpp"

namespace logitude {
namespace {

using Role = Paragraph::Role;

/// A verb that has a layout of its own has a line here.
std::vector<Grid> grids_for(const Wording& words) {
  switch (words.result().verb) {
    case Verb::fit: return fit_grids(words);
    case Verb::compare: return compare_grids(words);
    case Verb::crosstab: return crosstab_grids(words);
    case Verb::diagnose: return diagnose_grids(words);
    default: return grids_of(words);
  }
}

/// A manuscript sets one quantity of several models as it does all three: a column for each model.
bool is_set_in_columns(std::string_view part, const Wording& words) {
  return words.result().verb == Verb::compare && words.medium() == Medium::paper &&
         (part == "effects" || part == "odds_ratios" || part == "coefficients");
}

Grid models_in_columns(const Table& table, const Wording& words) {
  Result narrowed{.verb = Verb::compare, .models = words.result().models, .tables = {table}};
  if (const Table* models = words.result().find("models")) narrowed.tables.push_back(*models);
  return compare_grids(Wording(narrowed, words.medium(), words.digits())).front();
}

void add(Layout& layout, Role role, std::string text) {
  if (!text.empty()) layout.emplace_back(Paragraph{role, std::move(text)});
}

void add(Layout& layout, Grid grid) {
  if (grid.rows() > 0) layout.emplace_back(std::move(grid));
}

void add_heading(Layout& layout, const Wording& words) {
  add(layout, Role::title, title_of(words));
  for (std::string& line : details_of(words)) add(layout, Role::detail, std::move(line));
}

void add_section(Layout& layout, std::string heading, std::string text) {
  if (text.empty()) return;
  add(layout, Role::heading, std::move(heading));
  add(layout, Role::body, std::move(text));
}

void add_paragraphs(Layout& layout, const Wording& words) {
  add_section(layout, "Methods", methods_paragraph(words));
  add_section(layout, "Results", results_paragraph(words));
}

}  // namespace

Layout layout_of(const Wording& words, Dialect dialect) {
  const Result& result = words.result();
  Layout layout;
  add_heading(layout, words);
  if (result.verb == Verb::diagnose) add(layout, summary_grid(result.summary, words));
  for (Grid& grid : grids_for(words)) add(layout, std::move(grid));
  if (words.medium() == Medium::paper) {
    add_paragraphs(layout, words);
  } else {
    for (const std::string& sentence : result.sentences) add(layout, Role::finding, sentence);
  }
  // What needs attention comes last, where a terminal leaves it in view.
  for (const bool needs_attention : {false, true}) {
    for (const Note& note : result.notes) {
      if (note.needs_attention != needs_attention) continue;
      add(layout, needs_attention ? Role::warning : Role::note, note.message.spelled(dialect));
    }
  }
  return layout;
}

void check_part(const Result& result, std::string_view part) {
  std::vector<std::string> parts;
  for (const Table& table : result.tables) parts.push_back(table.name());
  if (!result.summary.entries().empty()) parts.emplace_back("summary");
  parts.emplace_back("paragraphs");
  if (std::ranges::count(parts, part) > 0) return;
  throw RequestError{say("This result has no table '{}'. Choose {}.{}", part, listed(parts, "or"),
                         suggestion(part, parts))};
}

Layout layout_of(const Wording& words, std::string_view part) {
  const Result& result = words.result();
  check_part(result, part);
  Layout layout;
  if (part == "paragraphs") {
    add_paragraphs(layout, words);
    return layout;
  }
  if (is_set_in_columns(part, words)) return {models_in_columns(result[part], words)};
  if (words.medium() == Medium::terminal) add_heading(layout, words);
  const Table* table = result.find(part);
  Grid grid = table == nullptr ? summary_grid(result.summary, words) : grid_of(*table, words);
  if (words.medium() == Medium::paper && !result.models.empty()) {
    std::vector<std::string> lines = details_of(words);
    lines.insert(lines.begin(), title_of(words));
    grid.notes.push_back(joined(lines, ". ") + ".");
  }
  add(layout, std::move(grid));
  return layout;
}

}  // namespace logitude
