#pragma once

#include <cstddef>
#include <span>

#include "numeric/buffer.hpp"

namespace logitude {

/// An outcome's probability, or its derivative along one or two directions, on a block of rows.
struct ResponseQuery {
  std::size_t rows = 0;
  Arrays indices;
  std::size_t outcome = 0;             ///< 0 for the event of a yes/no outcome.
  std::span<const Arrays> directions;  ///< Each says how fast every index moves in every row.
};

struct ResponseArrays {
  double* value = nullptr;
  MutableArrays gradient;        ///< Of the value, in each index.
  double* complement = nullptr;  ///< 1 - probability, if wanted. Only without directions.
};

/// How a model's indices become probabilities. Each thread has its own.
class Response {
 public:
  Response() = default;
  Response(const Response&) = delete;
  Response& operator=(const Response&) = delete;
  virtual ~Response() = default;

  virtual void evaluate(const ResponseQuery& query, const ResponseArrays& out) = 0;
};

}  // namespace logitude
