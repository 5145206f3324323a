#include "logitude/report.hpp"

#include <algorithm>
#include <set>

#include "base/message.hpp"
#include "logitude/figure.hpp"
#include "logitude/output.hpp"
#include "logitude/version.hpp"
#include "render/figure/svg.hpp"
#include "render/figure/typesetting.hpp"
#include "render/html.hpp"
#include "render/markup.hpp"
#include "render/page/explorer.hpp"
#include "render/page/style.hpp"
#include "render/unicode.hpp"
#include "report/arrangement.hpp"
#include "report/figures/catalogue.hpp"
#include "report/model_words.hpp"
#include "report/paragraphs.hpp"
#include "report/sentences.hpp"

namespace logitude {
namespace {

using Role = Paragraph::Role;

std::string escaped(std::string_view text) { return xml_escaped(printable(text)); }

std::string paragraph(Role role, std::string_view text) {
  return text.empty() ? "" : html_of(Paragraph{role, printable(text)});
}

std::string details(const Wording& words) {
  std::string out;
  for (const std::string& line : details_of(words)) out += paragraph(Role::detail, line);
  return out;
}

/// The models of a comparison, and the rows that all of them can use.
std::string lineup(const Wording& words) {
  const std::vector<ModelDescription>& models = words.result().models;
  std::string out;
  for (std::size_t i = 0; i < models.size(); ++i) {
    const bool is_last = i + 1 == models.size();
    out += paragraph(Role::detail,
                     say("Model {}{}: {}", i + 1, is_last ? ", which this report is about" : "",
                         models[i].formula));
  }
  return out + details(words);
}

std::string findings(const Wording& words) {
  std::string items;
  for (const std::string& sentence : sentences_for(words)) {
    items += say("<li>{}</li>\n", escaped(sentence));
  }
  return items.empty() ? "" : say("<ul>\n{}</ul>\n", items);
}

std::string tables(const Wording& words) {
  std::string out;
  for (const Passage& passage : printable(layout_of(words, Dialect::cpp))) {
    if (const auto* grid = std::get_if<Grid>(&passage)) out += html_of(*grid);
  }
  return out;
}

std::string provenance(const ReportOptions& options) {
  std::string out = "<dl>\n";
  const auto add = [&](std::string_view term, std::string_view tag, const std::string& text) {
    if (!text.empty())
      out += say("<dt>{0}</dt><dd><{1}>{2}</{1}></dd>\n", term, tag, escaped(text));
  };
  add("Command", "pre", options.command);
  add("Data", "code", options.data_name);
  add("SHA-256 of the data", "code", options.data_sha256);
  add("Program", "code", say("logitude {}", version()));
  return out + "</dl>\n";
}

/// Writes a report from top to bottom.
class ReportPage {
 public:
  explicit ReportPage(const ReportOptions& options) : options_(options) {}

  std::string write(const Report& report) && {
    const Wording words = wording(report.overview);
    add_section("findings", "Findings", findings(words) + notes(report.overview, true));
    const std::string minor_notes = notes(report.overview, false);
    add_section("figures", "Figures", figures(words, {"effects", "curve", "odds-ratios"}));
    add_section("odds-ratios", "What an odds ratio means", explorer_of(words));
    add_section("tables", "Tables", tables(words));
    add_part("comparison", "Comparison of models", report.comparison, {"comparison"});
    add_part("diagnostics", "Diagnostics", report.diagnosis, {"calibration", "roc"});
    add_section("notes", "Methods and notes",
                paragraph(Role::body, methods_paragraph(words)) + minor_notes);
    add_section("reproduce", "To reproduce this", provenance(options_));

    const std::string title = printable(title_of(words));
    const std::string body =
        say("<header>\n{}{}{}<nav aria-label=\"Contents\">\n{}</nav>\n</header>\n{}"
            "<svg class=\"letters\" aria-hidden=\"true\">\n{}</svg>\n",
            paragraph(Role::title, title), paragraph(Role::detail, words.model().formula),
            details(words), contents_, sections_, svg_.definitions());
    return html_page(title, say("{}{}", html_style(), report_style), body);
  }

 private:
  [[nodiscard]] Wording wording(const Result& result) const {
    return Wording(result, Medium::paper, options_.digits);
  }

  void add_section(std::string_view id, std::string_view heading, const std::string& content) {
    if (content.empty()) return;
    contents_ += say("<a href=\"#{}\">{}</a>\n", id, heading);
    sections_ += say("<section id=\"{}\">\n<h2>{}</h2>\n{}</section>\n", id, heading, content);
  }

  void add_part(std::string_view id, std::string_view heading, const Report::Part& part,
                const std::vector<std::string>& wanted) {
    if (const auto* reason = std::get_if<Message>(&part)) {
      add_section(id, heading, paragraph(Role::note, reason->spelled(options_.dialect)));
    }
    const auto* result = std::get_if<Result>(&part);
    if (result == nullptr) return;
    const Wording words = wording(*result);
    std::string content = result->verb == Verb::compare ? lineup(words) : "";
    content += findings(words) + notes(*result, true);
    content += figures(words, wanted) + tables(words);
    add_section(id, heading, content + notes(*result, false));
  }

  /// Each is given once, however many parts have it.
  std::string notes(const Result& result, bool need_attention) {
    std::string out;
    for (const Note& note : result.notes) {
      const std::string text = note.message.spelled(options_.dialect);
      if (note.needs_attention != need_attention || !noted_.insert(text).second) continue;
      out += paragraph(need_attention ? Role::warning : Role::note, text);
    }
    return out;
  }

  /// Those of `wanted` that the result has, or else its default.
  std::string figures(const Wording& words, std::vector<std::string> wanted) {
    const std::vector<std::string> offered = figures_of(words.result());
    std::erase_if(wanted, [&](const auto& name) { return std::ranges::count(offered, name) == 0; });
    if (wanted.empty() && !offered.empty()) wanted = {offered.front()};
    std::string out;
    for (const std::string& name : wanted) {
      try {
        out += figure(scene_of(words, name));
      } catch (const RequestError&) {
        out += paragraph(Role::note, say("The figure '{}' would be too large to read.", name));
      }
    }
    return out;
  }

  /// Shrinking a figure to a phone would make its letters too small, so it is also drawn narrow.
  std::string figure(const Scene& scene) {
    return say("<figure>\n{}{}<figcaption><strong>Figure {}.</strong> {}</figcaption>\n</figure>\n",
               svg_.element_of(drawing_of(scene, page_width), R"(class="wide")"),
               svg_.element_of(drawing_of(scene, phone_width), R"(class="narrow")"), ++figures_,
               escaped(scene.caption));
  }

  const ReportOptions& options_;
  SvgWriter svg_;
  std::string contents_;
  std::string sections_;
  std::set<std::string> noted_;
  int figures_ = 0;
};

}  // namespace

std::string render(const Report& report, const ReportOptions& options) {
  check_output_options({.format = Format::html, .digits = options.digits});
  return ReportPage(options).write(report);
}

}  // namespace logitude
