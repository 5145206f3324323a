#include "plot_file.hpp"

#include "base/message.hpp"
#include "destination.hpp"

namespace logitude::cli {
namespace {

FigureOptions figure_options(const Request& request, Verb verb) {
  const auto& [file, figure] = request.plot;
  if (file.empty()) {
    throw RequestError(say("{} needs a file to draw in. Add one, as in {}.",
                           option("figure", figure), option("plot", figure + ".svg")));
  }
  const FigureFormat format = figure_format_of(file);
  check_figure(figure, verb, request.margins);
  const std::string& tables = request.delivery.file;
  if (would_replace(file, tables == "-" ? "/dev/stdout" : tables)) {
    throw RequestError(
        say("The figure and the tables would both go to '{}'. Give each its own file.", file));
  }
  return {format, figure};
}

}  // namespace

PlotFile::PlotFile(const Request& request, Verb verb, const std::string& input)
    : options_(figure_options(request, verb)), file_(open_output(request.plot.file, input)) {}

}  // namespace logitude::cli
