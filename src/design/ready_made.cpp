#include "design/ready_made.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"
#include "design/product_screen.hpp"
#include "design/specimen_pass.hpp"
#include "formula/algebra.hpp"

namespace logitude {
namespace {

/// What rounding each of three columns to four significant digits can add up to.
constexpr double relative_rounding = 2e-3;

/// Something that a product can be made of: a number, or one side of a variable with two levels.
struct Ingredient {
  const Variable* variable;
  Expression expression;
};

std::vector<Ingredient> ingredients_of(std::span<const Variable> variables) {
  std::vector<Ingredient> ingredients;
  for (const Variable& variable : variables) {
    if (!variable.has_effect) continue;
    const bool is_number = variable.kind != Variable::Kind::factor;
    if (is_number) ingredients.push_back({&variable, variable.expression});
    if (variable.levels.size() != 2) continue;
    for (const Level& level : variable.levels) {
      // A number that is otherwise 0 already marks its other value.
      if (is_number && variable.low == 0 && !level.constant.is_number(0)) continue;
      ingredients.push_back({&variable, Expression::binary(Expression::Op::equal,
                                                           variable.expression, level.constant)});
    }
  }
  return ingredients;
}

/// The last decimal place that the values use, or 0 if they seem not to have been rounded.
double last_place(const Vector& values) {
  for (int decimals = 0; decimals <= 9; ++decimals) {
    const double scale = std::pow(10.0, decimals);
    const auto is_whole = [&](double x) {
      return std::abs((x * scale) - std::round(x * scale)) <= 1e-7 * std::abs(x * scale);
    };
    if (std::ranges::all_of(values, is_whole)) return 1 / scale;
  }
  return 0;
}

Expression size_of(const Expression& x) { return Expression::call("abs", {x}); }

struct Suspicion {
  ReadyMade relation;
  Expression excess;  ///< Of a row's error over what rounding explains.
  const Variable* made;
  const Variable* first;
  const Variable* second;
};

Suspicion suspicion_of(std::size_t target, const ProductCandidate& candidate,
                       std::span<const Ingredient> ingredients, const Specimen& specimen) {
  const auto& [made, y] = ingredients[target];
  const auto& [first, a] = ingredients[candidate.first];
  const auto& [second, b] = ingredients[candidate.second];
  // Whole factors are taken as exact, though their product may have been rounded to a whole.
  const auto rounding = [&](std::size_t j) {
    const double place = last_place(specimen.columns[j]);
    const bool is_exact = place == 1 && (j != target || !made->levels.empty());
    return Expression::number(is_exact ? 0 : 0.75 * place);
  };
  const Expression multiple = Expression::number(candidate.multiple);
  const Expression allowed = rounding(target) +
                             (Expression::number(relative_rounding) * size_of(y)) +
                             size_of(multiple * a * rounding(candidate.second)) +
                             size_of(multiple * b * rounding(candidate.first));
  const Expression product = multiple * a * b;
  return {{y, product}, size_of(y - product) - allowed, made, first, second};
}

/// Later variables come first, since a product is usually written after its factors.
std::vector<Suspicion> suspicions_in(std::span<const Ingredient> ingredients,
                                     const Specimen& specimen) {
  std::vector<Suspicion> suspicions;
  for (std::size_t target = ingredients.size(); target-- > 0;) {
    const auto& [variable, expression] = ingredients[target];
    if (expression != variable->expression) continue;
    for (const ProductCandidate& candidate : screen_products(specimen.columns, target)) {
      Suspicion suspicion = suspicion_of(target, candidate, ingredients, specimen);
      if (suspicion.first == variable || suspicion.second == variable) continue;
      suspicions.push_back(std::move(suspicion));
    }
  }
  return suspicions;
}

Note note_on(const Suspicion& found) {
  const std::string first = to_string(found.first->expression);
  const std::string second = to_string(found.second->expression);
  const bool is_square = found.first == found.second;
  return {"ready-made",
          say("'{0}' is a multiple of the {1}, so one cannot change without the other, and their "
              "effects have no estimate. In the formula, write {2} in place of {0}.",
              found.made->name,
              is_square ? say("square of '{}'", found.first->name)
                        : say("product of '{}' and '{}'", found.first->name, found.second->name),
              is_square ? say("I({}^2)", first) : say("{}:{}", first, second)),
          true};
}

}  // namespace

bool ReadyMade::involves(const Expression& other) const {
  return other == variable || contains(product, other);
}

bool ReadyMade::holds_in(const Scenario& scenario) const {
  Expression left = variable;
  Expression right = product;
  for (const Substitution& substitution : scenario) {
    left = substitute(left, substitution.variable, substitution.values.front());
    right = substitute(right, substitution.variable, substitution.values.front());
  }
  if (!left.is_number() || !right.is_number()) {
    return left == right || (left == variable && right == product);
  }
  return std::abs(left.numbers[0] - right.numbers[0]) <=
         relative_rounding * std::abs(right.numbers[0]);
}

bool is_tied(const Expression& variable, std::span<const ReadyMade> relations) {
  return std::ranges::any_of(relations, [&](auto& one) { return one.involves(variable); });
}

std::vector<ReadyMade> find_ready_made(std::span<const Variable> variables, const Sample& sample,
                                       std::size_t rows, const Runner& runner,
                                       std::vector<Note>& notes) {
  const std::vector<Ingredient> ingredients = ingredients_of(variables);
  if (ingredients.size() < 2) return {};
  SpecimenPass few{sample, rows};
  for (const Ingredient& ingredient : ingredients) few.expressions.push_back(ingredient.expression);
  const std::vector<Suspicion> suspicions = suspicions_in(ingredients, runner.reduce(few));
  if (suspicions.empty()) return {};

  TallyPass all{{.keep = sample.keep}};
  for (const Suspicion& suspicion : suspicions) {
    all.items.push_back({suspicion.excess});
    all.items.push_back({size_of(Expression::call("sign", {suspicion.relation.variable}))});
  }
  const Tallies tallies = runner.reduce(all);
  // Rare dummies can agree in a few rows by chance.
  constexpr double fewest_nonzeros = 4.5;
  std::vector<ReadyMade> found;
  for (std::size_t s = 0; s < suspicions.size(); ++s) {
    const Suspicion& suspicion = suspicions[s];
    const Tally& nonzero = tallies.items[(2 * s) + 1];
    if (tallies.items[2 * s].high > 0 || nonzero.mean * nonzero.weight < fewest_nonzeros) continue;
    // A relation can be solved for another of its variables, as among columns of 1 and -1.
    const auto says_the_same = [&](const ReadyMade& known) {
      return known.variable == suspicion.relation.variable ||
             (suspicion.relation.involves(known.variable) &&
              known.involves(suspicion.relation.variable));
    };
    if (std::ranges::any_of(found, says_the_same)) continue;
    found.push_back(suspicion.relation);
    notes.push_back(note_on(suspicion));
  }
  return found;
}

}  // namespace logitude
