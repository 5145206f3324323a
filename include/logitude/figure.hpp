#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "logitude/result.hpp"

namespace logitude {

enum class FigureFormat { svg, png, pdf };

struct FigureOptions {
  FigureFormat format = FigureFormat::svg;
  std::string figure;  ///< One of `figures_of` the result; by default the first.
};

/// The format that a file's extension asks for. Throws a RequestError if it is none of them.
FigureFormat figure_format_of(std::string_view path);

/// The names of the figures that can be drawn from a result, the most fitting first.
std::vector<std::string> figures_of(const Result& result);

/// Throws a RequestError if no answer to this question has such a figure, so that it can precede
/// long work. An empty name stands for the default.
void check_figure(std::string_view figure, Verb verb, const MarginOptions& question = {});

/// The bytes of a file with one figure. It is the same on every machine, whatever its fonts.
///
///     draw(model.predict({.at = {{"age", "range"}}}), {.format = FigureFormat::pdf})
std::string draw(const Result& result, const FigureOptions& options = {});

}  // namespace logitude
