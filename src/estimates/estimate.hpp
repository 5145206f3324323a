#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace logitude {

/// A number that only a fit or a pass can supply.
struct Leaf {
  enum class Kind : std::uint8_t {
    coefficient,
    margin,
    complement  ///< 1 minus a margin, with all its digits.
  };

  Kind kind = Kind::coefficient;
  std::uint32_t source = 0;  ///< Which model and population.
  std::uint32_t position = 0;
  std::uint32_t group = 0;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(kind, source, position, group);
  }
};

/// Deferred arithmetic on coefficients and margins. Writing `a / b` records a recipe. It is worked
/// out later, with its exact gradient, when one pass has evaluated all the leaves that are wanted.
class Estimate {
 public:
  enum class Op : std::uint8_t { constant, leaf, log, exp, add, subtract, multiply, divide, power };

  /// Steps are in postfix order: the last operand is the step before, and the first of two is
  /// `reach` steps back.
  struct Step {
    Op op = Op::constant;
    std::uint32_t reach = 0;
    double constant = 0;
    Leaf leaf;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(op, reach, constant, leaf);
    }
  };

  Estimate(double constant = 0) : steps_{{.constant = constant}} {}
  explicit Estimate(const Leaf& leaf) : steps_{{.op = Op::leaf, .leaf = leaf}} {}

  [[nodiscard]] std::span<const Step> steps() const { return steps_; }
  /// Whether it is made from something that was known to have no value.
  [[nodiscard]] bool is_void() const {
    return std::ranges::any_of(steps_, [](const Step& step) { return std::isnan(step.constant); });
  }

  friend Estimate operator+(Estimate a, const Estimate& b) { return std::move(a).then(Op::add, b); }
  friend Estimate operator-(Estimate a, const Estimate& b) {
    return std::move(a).then(Op::subtract, b);
  }
  friend Estimate operator*(Estimate a, const Estimate& b) {
    return std::move(a).then(Op::multiply, b);
  }
  friend Estimate operator/(Estimate a, const Estimate& b) {
    return std::move(a).then(Op::divide, b);
  }
  friend Estimate pow(Estimate a, const Estimate& b) { return std::move(a).then(Op::power, b); }
  friend Estimate log(Estimate a) { return std::move(a).then(Op::log); }
  friend Estimate exp(Estimate a) { return std::move(a).then(Op::exp); }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(steps_);
  }

 private:
  Estimate then(Op op) && {
    steps_.push_back({op});
    return std::move(*this);
  }
  Estimate then(Op op, const Estimate& second) && {
    steps_.insert(steps_.end(), second.steps_.begin(), second.steps_.end());
    steps_.push_back({op, static_cast<std::uint32_t>(second.steps_.size() + 1)});
    return std::move(*this);
  }

  std::vector<Step> steps_;
};

}  // namespace logitude
