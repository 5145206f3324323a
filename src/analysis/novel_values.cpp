#include "analysis/novel_values.hpp"

#include <algorithm>
#include <limits>

#include "base/message.hpp"
#include "formula/resolve.hpp"

namespace logitude {
namespace {

using Op = Expression::Op;

/// The values that something took in the fit.
struct Familiar : Named {
  std::vector<Expression> levels;
  bool is_required = false;

  [[nodiscard]] Expression is_novel() const {
    Expression among = Expression::apply(Op::in, levels);
    among.arguments.insert(among.arguments.begin(), expression);
    return Expression::apply(Op::logical_not, {std::move(among)});
  }
};

std::vector<Familiar> familiar_values(const Fit& fit, std::span<const std::string> by,
                                      const Schema& schema) {
  std::vector<Expression> groups;
  for (const std::string& typed : by) {
    groups.push_back(resolve(column_or_expression(typed, "by"), schema));
  }
  std::vector<Familiar> all;
  for (const Variable& variable : fit.variables) {
    const bool makes_groups = std::ranges::count(groups, variable.expression) > 0;
    // A number with a third value is only outside its range, or between its two.
    if (variable.kind != Variable::Kind::factor && (!makes_groups || variable.levels.empty()))
      continue;
    all.push_back(
        {{variable.name, variable.expression}, constants_of(variable.levels), makes_groups});
  }
  for (const Index& index : fit.specification.indices) {
    for (const auto& [expression, levels] : index.design.factors) {
      auto known = std::ranges::find(all, expression, &Named::expression);
      if (known == all.end()) known = all.insert(known, {{name_of(expression), expression}});
      known->levels = levels;
      known->is_required = true;
    }
  }
  return all;
}

/// "'plan' is 'gold' in row 12, but the model was fitted only to free and pay25."
std::string describe_novelty(const Familiar& familiar, const Sample& sample, const Runner& runner) {
  const Expression& x = familiar.expression;
  const Field field = field_of(x, runner.schema());
  const TallyPass pass{sample.where(familiar.is_novel()),
                       {{x, std::numeric_limits<std::size_t>::max()}}};
  const std::vector<Level> novel = levels_of(runner.reduce(pass).items[0], field);
  std::vector<std::string> choices;
  for (const Expression& level : familiar.levels) {
    choices.push_back(level.is_number() ? level_at(level.numbers[0], field).label() : level.text);
  }
  const Level& first = novel.front();
  const std::vector<std::string> others = labels_of(std::span(novel).subspan(1));
  return say("'{}' is '{}' {}{}, but the model was fitted only to {}.{}", familiar.name,
             first.label(),
             locate(sample.where(Expression::binary(Op::equal, x, first.constant)), {}, runner),
             others.empty() ? "" : say(" (and elsewhere {})", listed(others, "or", 4)),
             listed(choices), first.constant.is_number() ? "" : suggestion(first.label(), choices));
}

void check_levels(std::span<const Familiar> all, const Sample& sample, const Runner& runner,
                  std::vector<Note>& notes) {
  if (all.empty()) return;
  TallyPass pass{sample};
  for (const Familiar& familiar : all) pass.items.push_back({familiar.is_novel()});
  const Tallies found = runner.reduce(pass);
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!(found.items[i].high > 0)) continue;
    const std::string novelty = describe_novelty(all[i], sample, runner);
    if (all[i].is_required) {
      throw DataError{
          say("{} Correct the data, or leave such rows out with {}.", novelty, option("where"))};
    }
    notes.push_back({"extrapolation", novelty, true});
  }
}

void note_wider_ranges(const Fit& fit, const Census& census, std::vector<Note>& notes) {
  std::vector<std::string> wider;
  for (const Variable& variable : fit.variables) {
    const auto found = census.tallies.find(variable.expression);
    if (variable.kind == Variable::Kind::factor || found == census.tallies.end()) continue;
    const Tally& tally = found->second;
    if (tally.low >= variable.low && tally.high <= variable.high) continue;
    const auto shown = [&](double x) { return level_at(x, {.kind = variable.field.kind}).label(); };
    wider.push_back(say("'{}' ({} to {} here, {} to {} there)", variable.name, shown(tally.low),
                        shown(tally.high), shown(variable.low), shown(variable.high)));
  }
  if (wider.empty()) return;
  notes.push_back({"extrapolation",
                   say("Some rows lie outside the range of the fit in {}. Their results rest on "
                       "the model's form. If such values are codes for missing, give {}.",
                       listed(wider, "and", 4), option("na")),
                   true});
}

}  // namespace

void check_novel_values(const Fit& fit, const Census& census, std::span<const std::string> by,
                        const Runner& runner, std::vector<Note>& notes) {
  check_levels(familiar_values(fit, by, runner.schema()), census.sample, runner, notes);
  note_wider_ranges(fit, census, notes);
}

}  // namespace logitude
