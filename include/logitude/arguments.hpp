#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logitude/compare.hpp"
#include "logitude/convert.hpp"
#include "logitude/data.hpp"
#include "logitude/model.hpp"
#include "logitude/options.hpp"
#include "logitude/output.hpp"
#include "logitude/result.hpp"

// Options given as text, for programs that put an interface in front of the library. The command
// and the Python package both come through here, so they accept and refuse the same things.
namespace logitude {

/// One option as the user gave it: `{"by", {"sex,region"}}`, or `{"by", {"sex", "region"}}`.
struct Argument {
  std::string name;                 ///< The command's spelling, without the dashes.
  std::vector<std::string> values;  ///< A flag has none, or "true" or "false".
};

/// Where a result goes, and in what form.
struct Delivery {
  std::string file = "-";        ///< "-" is standard output.
  std::optional<Format> format;  ///< If it was asked for by name.
  bool quiet = false;
};

/// Which figure to draw, and where.
struct PlotRequest {
  std::string file;
  std::string figure;

  [[nodiscard]] bool is_wanted() const { return !file.empty() || !figure.empty(); }
};

/// The files of a saved model.
struct ModelFiles {
  std::string save;
  std::string from;
  RowOptions rows;  ///< Those of the options that still apply to a model from a file.
};

/// Everything that options can say.
struct Request {
  DataOptions data;
  FitOptions fit;
  MarginOptions margins;
  CompareOptions compare;
  std::string adjust;  ///< Of a crosstab.
  ConvertOptions convert;
  ModelFiles saved;
  OutputOptions output;
  Delivery delivery;
  PlotRequest plot;
};

class ArgumentValue;

/// One row of the table of options.
struct Option {
  enum class Takes {
    nothing,  ///< A flag.
    one,      ///< One value, once.
    several,  ///< One value each time that it is given.
    list      ///< Likewise, and commas separate values too.
  };

  std::string_view name;
  Takes takes = Takes::one;
  std::string_view value;  ///< As help shows it: "VAR", or the choices, as in "drop|raise".
  std::vector<Verb> verbs;
  std::string_view help;
  void (*store)(Request&, const ArgumentValue&) = nullptr;  ///< Called for each value in turn.

  [[nodiscard]] bool applies_to(Verb verb) const;
};

/// The command takes all options at once; an interface with a model object takes them in steps.
enum class Step { fitting, asking, delivering };

struct OptionGroup {
  std::string_view title;
  Step step = Step::fitting;
  std::vector<Option> options;
};

/// Every option, in the order in which help lists them.
const std::vector<OptionGroup>& option_groups();

/// The option of this name, which `verb` takes (at `step`, if one is given). Otherwise throws a
/// RequestError that names the verbs that do take it, or the nearest option.
const Option& option_named(std::string_view name, Verb verb, std::optional<Step> step = {});

/// Checks each argument on its own, and stores it. Whether they suit each other and the data is
/// decided when they are used.
Request parse_arguments(Verb verb, std::span<const Argument> arguments,
                        std::optional<Step> step = {});

/// "fit", "effects".
std::string_view name_of(Verb verb);

}  // namespace logitude
