#pragma once

#include <Eigen/Core>

#include "numeric/matrix.hpp"

// For the files of numeric/ alone: Eigen is slow to compile.
namespace logitude {

inline Eigen::Map<const Eigen::MatrixXd> view(const Matrix& m) {
  return {m.data(), static_cast<Eigen::Index>(m.rows()), static_cast<Eigen::Index>(m.columns())};
}

inline Eigen::Map<Eigen::MatrixXd> view(Matrix& m) {
  return {m.data(), static_cast<Eigen::Index>(m.rows()), static_cast<Eigen::Index>(m.columns())};
}

inline Eigen::Map<Eigen::VectorXd> view(Vector& v) {
  return {v.data(), static_cast<Eigen::Index>(v.size())};
}

}  // namespace logitude
