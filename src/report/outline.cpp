#include "report/outline.hpp"

#include "base/message.hpp"
#include "report/estimand_words.hpp"

namespace logitude {
namespace {

/// A label with a longer change than this reads better as a heading and a level.
constexpr std::size_t longest_inline_change = 16;

const Change* change_of_level(const Estimand& estimand) {
  const bool is_level = estimand.changes.size() == 1 && estimand.conditions.empty() &&
                        estimand.changes.front().kind == Change::Kind::from_to;
  return is_level ? &estimand.changes.front() : nullptr;
}

std::string label_of(const Change& change, const Estimand& estimand, const Wording& words) {
  if (estimand.quantity == Estimand::Quantity::elasticity) return "per 1%";
  // A coefficient is the same for a unit from any start, which an average effect is not.
  const bool is_rate = !is_average(estimand) && change.kind == Change::Kind::step;
  return is_rate && change.step == 1 ? per_unit(change.variable, words)
                                     : change_label(change, words);
}

}  // namespace

Cell term_label(const std::string& term, const Estimand& estimand, const Wording& words) {
  const bool is_spread = term == "group_sd" || term == "icc";
  if (is_spread && estimand.quantity == Estimand::Quantity::other) return {heading_of(term)};
  if (!estimand.conditions.empty()) {
    return {.text = words.term(term), .detail = "when " + words.settings(estimand.conditions)};
  }
  if (estimand.changes.empty()) {
    if (estimand.quantity != Estimand::Quantity::other) return {.text = words.term(term)};
    return {.text = words.full_name(term)};
  }
  std::vector<std::string> names;
  std::vector<std::string> changes;
  for (const Change& change : estimand.changes) {
    names.push_back(words.full_name(change.variable));
    changes.push_back(label_of(change, estimand, words));
  }
  return {.text = joined(names, " × "), .detail = joined(changes, ", ")};
}

void Outline::add(const Table& table, std::size_t row) {
  entries_.push_back({table.text(row, "term"), &table.estimand(row)});
}

bool Outline::are_levels_of_one_factor(std::size_t first, std::size_t second) const {
  if (first >= entries_.size() || second >= entries_.size()) return false;
  const Change* one = change_of_level(*entries_[first].estimand);
  const Change* other = change_of_level(*entries_[second].estimand);
  return one != nullptr && other != nullptr && one->variable == other->variable &&
         one->from == other->from &&
         entries_[first].estimand->outcome == entries_[second].estimand->outcome;
}

std::vector<Outline::Line> Outline::lines() const {
  std::vector<Line> lines;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Estimand& estimand = *entries_[i].estimand;
    const int indent = estimand.outcome.empty() ? 0 : 1;
    if (indent > 0 && (i == 0 || estimand.outcome != entries_[i - 1].estimand->outcome)) {
      lines.push_back({{.text = words_.event(estimand)}});
    }
    Cell label = term_label(entries_[i].term, estimand, words_);
    label.indent = indent;
    const Change* change = change_of_level(estimand);
    const bool continues = i > 0 && are_levels_of_one_factor(i - 1, i);
    const bool is_long = change != nullptr && label.detail.size() > longest_inline_change;
    if (continues || is_long || are_levels_of_one_factor(i, i + 1)) {
      label.detail = "vs " + value_text(change->from);
      if (!continues) lines.push_back({label});
      label = {.text = value_text(change->to), .indent = indent + 1};
    }
    lines.push_back({label, i});
  }
  return lines;
}

GridColumn Outline::labels() const {
  GridColumn column{.kind = GridColumn::Kind::label};
  for (Line& line : lines()) column.cells.push_back(std::move(line.label));
  return column;
}

std::vector<std::size_t> Outline::spread(const std::vector<std::size_t>& rows) const {
  std::vector<std::size_t> of_lines;
  for (const Line& line : lines()) {
    of_lines.push_back(line.entry == no_row ? no_row : rows[line.entry]);
  }
  return of_lines;
}

}  // namespace logitude
