#include "design/freeze.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/limits.hpp"
#include "base/message.hpp"
#include "design/curves.hpp"
#include "formula/algebra.hpp"

namespace logitude {
namespace {

bool includes(const Term& term, const Term& some) {
  return std::ranges::all_of(some, [&](auto& one) { return std::ranges::count(term, one) > 0; });
}

class Freezer {
 public:
  Freezer(const Terms& terms, const Predictors& predictors, const Census& census,
          const Runner& runner)
      : terms_(terms),
        predictors_(predictors),
        census_(census),
        runner_(runner),
        spans_constant_(terms.intercept) {
    for (const Term& term : terms.terms) {
      std::vector<std::string> columns;
      for (const Expression& typed : term) collect_names(predictors[typed].expression, columns);
      for (const std::string& column : columns) ++terms_with_[column];
      if (term.size() > 1) interactions_.push_back(&term);
    }
    std::vector<std::string> in_offsets;
    for (const Expression& offset : terms.offsets)
      collect_names(predictors[offset].expression, in_offsets);
    for (const std::string& column : in_offsets) ++terms_with_[column];
  }

  FrozenDesign freeze() && {
    Design& design = frozen_.design;
    if (terms_.intercept) {
      design.parts.push_back({Expression::number(1), 0});
      frozen_.meanings.push_back({std::string(intercept_name)});
    }
    for (const Term& term : terms_.terms) add(term);
    for (const Expression& offset : terms_.offsets) {
      design.parts.push_back({predictors_[offset].expression, offset_column});
    }
    design.columns = frozen_.meanings.size();
    return std::move(frozen_);
  }

 private:
  /// A term's columns so far. Earlier components change fastest.
  struct Product {
    std::vector<Part> parts;
    std::vector<std::string> names;
  };

  void add(const Term& term) {
    const auto first = static_cast<std::int32_t>(frozen_.meanings.size());
    Product product{{{Expression::number(1), first}}, {""}};
    for (const Expression& typed : term) {
      const Component& component = predictors_[typed];
      const std::vector<std::string> names = component.levels.empty()
                                                 ? multiply_by_numbers(product, component)
                                                 : multiply_by_factor(product, term, typed);
      require_room(product.names.size() * names.size(), term);
      std::vector<std::string> longer;
      for (const std::string& name : names) {
        for (const auto& start : product.names)
          longer.push_back(start.empty() ? name : start + ":" + name);
      }
      product.names = std::move(longer);
    }
    if (product.names.empty()) return;
    std::ranges::move(product.parts, std::back_inserter(frozen_.design.parts));
    const std::vector<Setting> conditions = conditions_of(term);
    for (std::size_t j = 0; j < product.names.size(); ++j) {
      frozen_.meanings.push_back(
          {product.names[j], changes_of(term, j, product.names.size()), conditions});
    }
  }

  void require_room(std::size_t columns, const Term& term) const {
    if (frozen_.meanings.size() + columns <= limits::design_columns) return;
    std::vector<std::string> names;
    for (const Expression& typed : term) names.push_back(predictors_[typed].name);
    throw DataError{
        say("With the term {} the model has more than {} columns, the limit. Merge "
            "levels or drop interactions; for a term that identifies groups, use {}.",
            joined(names, ":"), with_commas(limits::design_columns), option("model", "clogit"))};
  }

  std::vector<std::string> multiply_by_numbers(Product& product, const Component& component) {
    auto [columns, is_new] = numbers_.try_emplace(&component, 1, component.expression);
    if (is_new && component.basis) columns->second = curve_columns(component, census_, runner_);
    std::vector<Part> parts;
    std::vector<std::string> names;
    for (const Expression& column : columns->second) {
      const auto shift = static_cast<std::int32_t>(names.size() * product.names.size());
      for (const Part& part : product.parts) {
        parts.push_back({part.value * column, part.column + shift, part.codings});
      }
      names.push_back(component.basis ? say("{}[{}]", component.name, names.size() + 1)
                                      : component.name);
    }
    product.parts = std::move(parts);
    return names;
  }

  std::vector<std::string> multiply_by_factor(Product& product, const Term& term,
                                              const Expression& typed) {
    const Component& component = predictors_[typed];
    const bool skips = reference_is_spanned(term, typed);
    if (component.levels.size() < 2) {
      if (predictors_.excuses_constant_factors()) {
        if (skips) return {};
        return {say("{}[{}]", component.name, component.levels[0].label())};
      }
      throw DataError{
          say("'{}' is {} in every row used, so it has no effect to estimate. Remove it "
              "from the formula.",
              component.name, component.levels[0].label())};
    }
    std::vector<Factor>& factors = frozen_.design.factors;
    const auto [known, is_new] = factors_.try_emplace(&component, factors.size());
    if (is_new) factors.push_back({component.expression, constants_of(component.levels)});
    for (Part& part : product.parts) {
      part.codings.push_back({component.expression, known->second, skips,
                              static_cast<std::int32_t>(product.names.size())});
    }
    std::vector<std::string> names;
    for (const Level& level : std::span(component.levels).subspan(skips ? 1 : 0)) {
      names.push_back(say("{}[{}]", component.name, level.label()));
    }
    return names;
  }

  /// A factor's reference needs no column if an earlier term spans this one without the factor.
  bool reference_is_spanned(const Term& term, const Expression& factor) {
    Term rest = term;
    std::erase(rest, factor);
    if (rest.empty()) return std::exchange(spans_constant_, true);
    return std::any_of(terms_.terms.data(), &term, [&](const Term& earlier) {
      // x:z does not span x, but x:h does.
      return includes(earlier, rest) && std::ranges::all_of(earlier, [&](const Expression& typed) {
               return includes(rest, {typed}) || !predictors_[typed].levels.empty();
             });
    });
  }

  /// A term inside a larger one describes the rows where the larger one vanishes.
  [[nodiscard]] std::vector<Setting> conditions_of(const Term& term) const {
    std::vector<Setting> conditions;
    for (const Term* larger : interactions_) {
      if (!includes(*larger, term)) continue;
      for (const Expression& typed : *larger) {
        const Component& other = predictors_[typed];
        const Setting setting{other.name,
                              other.levels.empty() ? Value(0.0) : other.levels[0].shown};
        if (includes(term, {typed}) || std::ranges::count(conditions, setting) > 0) continue;
        // With age at 0, its square needs no mention.
        const auto implies = [&](const Setting& known) {
          return known.value == Value(0.0) && other.levels.empty() && !other.basis &&
                 substitute(other.expression, Expression::name(known.variable),
                            Expression::number(0))
                     .is_number(0);
        };
        if (std::ranges::any_of(conditions, implies)) continue;
        conditions.push_back(setting);
      }
    }
    return conditions;
  }

  [[nodiscard]] std::vector<Change> changes_of(const Term& term, std::size_t column,
                                               std::size_t columns) const {
    const Component& component = predictors_[term[0]];
    const auto& variables = predictors_.variables();
    const auto variable = std::ranges::find(variables, component.expression, &Variable::expression);
    if (term.size() > 1 || component.basis || variable == variables.end()) return {};
    std::vector<std::string> inputs;
    collect_names(component.expression, inputs);
    if (std::ranges::any_of(inputs, [&](auto& input) { return terms_with_.at(input) > 1; }))
      return {};

    const std::vector<Level>& levels = variable->levels;
    Change change{variable->name, Change::Kind::from_to};
    if (!component.levels.empty()) {
      if (columns == levels.size()) return {};
      change.from = levels[0].shown;
      change.to = levels[column + 1].shown;
    } else if (variable->kind == Variable::Kind::two_valued &&
               variable->high - variable->low == 1) {
      change.from = variable->low;
      change.to = variable->high;
    } else {
      change.kind = Change::Kind::step;
    }
    return {change};
  }

  const Terms& terms_;
  const Predictors& predictors_;
  const Census& census_;
  const Runner& runner_;
  bool spans_constant_;
  std::unordered_map<std::string, std::size_t> terms_with_;  // By column.
  std::vector<const Term*> interactions_;
  std::unordered_map<const Component*, std::vector<Expression>> numbers_;
  std::unordered_map<const Component*, std::size_t> factors_;
  FrozenDesign frozen_;
};

}  // namespace

FrozenDesign freeze(const Terms& terms, const Predictors& predictors, const Census& census,
                    const Runner& runner) {
  return Freezer(terms, predictors, census, runner).freeze();
}

}  // namespace logitude
