#include "margins/margin_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace logitude {

MarginReader::MarginReader(const MarginRequest& request, RowReader& rows, DesignReader& designs)
    : request_(request),
      rows_(rows),
      designs_(designs),
      response_(request.margins.empty() ? nullptr : request.specification.family.response()) {
  const Specification& specification = request.specification;
  for (std::size_t a = 0; a < specification.indices.size(); ++a) {
    const Design& design = specification.indices[a].design;
    indices_.push_back(
        {designs.add(design, design.parts),
         ByColumn::coefficients(specification.coefficients_of(a, request.coefficients))});
  }
  for (const Margin& margin : request.margins) {
    std::vector<Plan>& plans = plans_.emplace_back();
    for (std::size_t a = 0; a < indices_.size(); ++a) plans.push_back(plan(margin, a));
  }
}

MarginReader::Plan MarginReader::plan(const Margin& margin, std::size_t index) {
  const Design& design = request_.specification.indices[index].design;
  std::vector<std::size_t> positions;
  std::vector<Part> parts;
  for (std::size_t p = 0; p < design.parts.size(); ++p) {
    const auto changes = [&](auto& change) { return design.parts[p].depends_on(change.variable); };
    if (std::ranges::none_of(margin.scenario, changes)) continue;
    positions.push_back(p);
    parts.push_back(design.parts[p]);
  }
  const auto [entry, is_new] = indices_[index].changes.try_emplace(positions);
  Changed& changed = entry->second;
  if (is_new) {
    changed.parts = designs_.add(design, parts);
    for (const Part& part : parts) {
      if (part.column >= 0)
        std::ranges::copy(design.columns_of(part), back_inserter(changed.columns));
    }
  }
  Plan plan{&changed, designs_.add(design, design.with(std::move(parts), margin.scenario))};
  const auto add_derivative = [&](std::span<const Direction> directions) {
    plan.derivatives.push_back(designs_.add(
        design, parts_along(request_.specification, index, directions, margin.scenario)));
  };
  for (const Direction& direction : margin.directions) add_derivative({&direction, 1});
  if (margin.directions.size() == 2) add_derivative(margin.directions);
  return plan;
}

const BlockMatrix& MarginReader::changed(std::size_t margin, std::size_t index) {
  return designs_.matrix(plans_[margin][index].changed->parts);
}

const std::vector<std::int32_t>& MarginReader::changed_columns(std::size_t margin,
                                                               std::size_t index) const {
  return plans_[margin][index].changed->columns;
}

const MarginRows& MarginReader::read(std::size_t position, const double* weight,
                                     MutableArrays in_index) {
  const Margin& margin = request_.margins[position];
  const std::vector<Plan>& plans = plans_[position];
  const std::size_t rows = rows_.size();
  constexpr std::size_t most_fresh = 12;
  scratch_.with_room(most_fresh * indices_.size(), rows);
  scratch_used_ = 0;

  const MutableArrays at = fresh();
  for (std::size_t a = 0; a < at.size(); ++a) index_in_scenario(a, plans[a], at[a]);
  at_ = at;
  result_.value = value_ = fresh()[0];
  result_.complement = nullptr;
  multipliers_.clear();
  if (margin.directions.empty()) {
    double* complement = margin.with_complement ? fresh()[0] : nullptr;
    response_->evaluate({rows, at, margin.outcome}, {value_, in_index, complement});
    result_.complement = complement;
  } else {
    add_derivatives(margin, plans, in_index);
  }
  if (margin.of_logarithm) take_logarithm(margin, in_index);

  result_.pieces.clear();
  const auto add_piece = [&](std::size_t a, DesignReader::Handle parts, double* multiplier) {
    kernel::multiply(multiplier, weight, rows, multiplier);
    result_.pieces.push_back({a, &designs_.matrix(parts), multiplier});
  };
  for (std::size_t a = 0; a < at.size(); ++a) {
    add_piece(a, plans[a].replacement, in_index[a]);
    for (std::size_t d = 0; d < multipliers_.size(); ++d) {
      add_piece(a, plans[a].derivatives[d], multipliers_[d][a]);
    }
  }
  return result_;
}

void MarginReader::index_in_scenario(std::size_t a, const Plan& plan, double* out) {
  BoundIndex& index = indices_[a];
  const std::size_t rows = rows_.size();
  if (std::exchange(index.serial, rows_.serial()) != rows_.serial()) {
    multiply(design(a), index.coefficients, index.whole.with_room(rows));
    index.rest_of = nullptr;
  }
  if (std::exchange(index.rest_of, plan.changed) != plan.changed) {
    double* rest = index.rest.with_room(rows);
    std::copy_n(index.whole.data(), rows, rest);
    add_product(designs_.matrix(plan.changed->parts), index.coefficients.data(), rest, -1);
  }
  std::copy_n(index.rest.data(), rows, out);
  add_product(designs_.matrix(plan.replacement), index.coefficients.data(), out);
}

// With d = Dβ, a slope is μ′d, and its gradient is X'(μ″d) + D'μ′. A cross derivative is
// μ″d₁d₂ + μ′d₁₂, and the product rule gives its gradient in the same way.
void MarginReader::add_derivatives(const Margin& margin, std::span<const Plan> plans,
                                   MutableArrays in_index) {
  std::array<Arrays, 3> speeds;
  for (std::size_t d = 0; d < plans[0].derivatives.size(); ++d) {
    const MutableArrays speed = fresh();
    for (std::size_t a = 0; a < speed.size(); ++a) {
      multiply(designs_.matrix(plans[a].derivatives[d]), indices_[a].coefficients, speed[a]);
    }
    speeds[d] = speed;
  }
  const std::span<const Arrays> along(speeds);
  respond(margin, along.first(margin.directions.size()), value_, in_index);

  double* last_value = fresh()[0];
  const auto gradient_along = [&](std::span<const Arrays> directions) {
    const MutableArrays gradient = fresh();
    respond(margin, directions, last_value, gradient);
    return gradient;
  };
  if (margin.directions.size() == 1) {
    multipliers_.push_back(gradient_along({}));
    return;
  }
  multipliers_ = {gradient_along(along.subspan(1, 1)), gradient_along(along.first(1)),
                  gradient_along({})};
  const MutableArrays bend = gradient_along(along.last(1));
  kernel::add_product(last_value, nullptr, rows_.size(), value_);
  for (std::size_t a = 0; a < bend.size(); ++a) {
    kernel::add_product(bend[a], nullptr, rows_.size(), in_index[a]);
  }
}

void MarginReader::take_logarithm(const Margin& margin, MutableArrays in_index) {
  const std::size_t rows = rows_.size();
  if (margin.directions.empty()) {
    for (double* gradient : in_index) {
      for (std::size_t i = 0; i < rows; ++i) gradient[i] /= value_[i];
    }
    for (std::size_t i = 0; i < rows; ++i) value_[i] = std::log(value_[i]);
    return;
  }
  double* probability = fresh()[0];
  const MutableArrays of_log = multipliers_[0];
  respond(margin, {}, probability, of_log);
  for (std::size_t i = 0; i < rows; ++i) value_[i] /= probability[i];
  for (std::size_t a = 0; a < in_index.size(); ++a) {
    for (std::size_t i = 0; i < rows; ++i) {
      of_log[a][i] /= probability[i];
      in_index[a][i] = (in_index[a][i] / probability[i]) - (value_[i] * of_log[a][i]);
    }
  }
}

MutableArrays MarginReader::fresh() {
  return scratch_.arrays().subspan(indices_.size() * scratch_used_++, indices_.size());
}

void MarginReader::respond(const Margin& margin, std::span<const Arrays> directions, double* value,
                           MutableArrays gradient) {
  response_->evaluate({rows_.size(), at_, margin.outcome, directions}, {value, gradient});
}

}  // namespace logitude
