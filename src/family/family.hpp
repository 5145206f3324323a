#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "family/link.hpp"
#include "family/model_kind.hpp"

namespace logitude {

/// Names a model's likelihood and response in a way that can travel with a pass.
struct Family {
  enum class Kind : std::uint8_t {
    binary,
    heteroskedastic,
    multinomial,
    conditional,
    random_intercept
  };

  std::string link_name;
  Kind kind = Kind::binary;
  std::size_t outcomes = 2;
  std::size_t quadrature_points = 0;  ///< Over a random intercept.

  /// What `--model` can be.
  static std::vector<std::string> names();
  /// The family of `--model`, or a RequestError that lists the choices.
  static Family named(const std::string& model);

  [[nodiscard]] const Link& link() const;
  [[nodiscard]] const ModelKind& traits() const;
  [[nodiscard]] std::unique_ptr<Likelihood> likelihood() const;
  /// Throws NoAnswerError if the model gives no probabilities.
  [[nodiscard]] std::unique_ptr<Response> response() const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(link_name, kind, outcomes, quadrature_points);
  }
};

}  // namespace logitude
