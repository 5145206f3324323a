#pragma once

#include <string>
#include <string_view>

#include "logitude/model.hpp"
#include "logitude/resources.hpp"

// A model as versioned JSON, which docs/saved-models.md describes. It holds no rows, so a model
// that was loaded gives its coefficients at once, and averages only after `Model::on`.
namespace logitude {

[[nodiscard]] std::string saved_text(const Model& model);
/// Throws DataError if the text is damaged, or comes from a later version.
[[nodiscard]] Model from_saved_text(std::string_view text, const Resources& resources = {});

/// Replaces the file whole, or leaves it as it was.
void save(const Model& model, const std::string& path);
[[nodiscard]] Model load(const std::string& path, const Resources& resources = {});

}  // namespace logitude
