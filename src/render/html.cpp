#include "render/html.hpp"

#include "base/message.hpp"
#include "render/formats.hpp"
#include "render/markup.hpp"

namespace logitude {
namespace {

using Kind = GridColumn::Kind;
using Role = Paragraph::Role;

std::string head_of(const Grid& grid) {
  std::string out = "<thead>\n";
  if (grid.has_groups()) {
    out += "<tr>";
    for (const Grid::Span& span : grid.spans()) {
      out += span.heading.empty() ? "<td></td>"
                                  : say(R"(<th scope="colgroup" colspan="{}"><div>{}</div></th>)",
                                        span.count, xml_escaped(span.heading));
    }
    out += "</tr>\n";
  }
  out += "<tr>";
  for (const GridColumn& column : grid.columns) {
    out += column.heading.empty() ? "<td></td>"
                                  : say(R"(<th scope="col"{}>{}</th>)",
                                        column.kind == Kind::number ? "" : R"( class="text")",
                                        xml_escaped(column.heading));
  }
  return out + "</tr>\n</thead>\n";
}

std::string cell_of(const GridColumn& column, const Cell& cell, Padding padding) {
  const std::string text = xml_escaped(printed(column, cell));
  if (column.kind == Kind::text) return say(R"(<td class="text">{}</td>)", text);
  if (column.kind == Kind::number) {
    const double space = padding.left + padding.right;
    if (space == 0) return say("<td>{}</td>", text);
    return say(R"(<td style="--{}:{}ch">{}</td>)", padding.left > 0 ? "left" : "right", space,
               text);
  }
  // A screen reader needs the label that the eye carries down from the row above.
  return say(
      R"(<th scope="row" class="text"{}>{}</th>)",
      cell.indent > 0 ? say(R"( style="--left:{}em")", cell.indent) : "",
      cell.is_repeat ? say(R"(<span class="repeat">{}</span>)", xml_escaped(cell.text)) : text);
}

std::string body_of(const Grid& grid) {
  const std::vector<std::vector<Padding>> padding = padding_of(grid);
  std::string out = "<tbody>\n";
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    out += grid.breaks_before(row) ? "</tbody>\n<tbody>\n<tr>" : "<tr>";
    for (std::size_t i = 0; i < grid.columns.size(); ++i) {
      out += cell_of(grid.columns[i], grid.columns[i].cells[row], padding[i][row]);
    }
    out += "</tr>\n";
  }
  return out + "</tbody>\n";
}

}  // namespace

std::string html_of(const Grid& grid) {
  std::string out =
      say("<div class=\"grid\" tabindex=\"0\" role=\"group\" aria-label=\"{}\">\n<table>\n",
          xml_escaped(grid.title.empty() ? grid.name : grid.title));
  if (!grid.title.empty()) out += say("<caption>{}</caption>\n", xml_escaped(grid.title));
  out += head_of(grid) + body_of(grid) + "</table>\n</div>\n";
  for (const std::string& note : grid.notes)
    out += say("<p class=\"table-note\">{}</p>\n", xml_escaped(note));
  return out;
}

std::string html_of(const Paragraph& paragraph) {
  const std::string text = xml_escaped(paragraph.text);
  switch (paragraph.role) {
    case Role::title: return say("<h1>{}</h1>\n", text);
    case Role::heading: return say("<h2>{}</h2>\n", text);
    case Role::detail: return say("<p class=\"detail\">{}</p>\n", text);
    case Role::finding:
    case Role::body: return say("<p>{}</p>\n", text);
    case Role::note:
    case Role::warning: break;
  }
  return say("<p class=\"{}\"><strong>{}</strong>{}</p>\n",
             paragraph.role == Role::note ? "note" : "warning", paragraph.lead(), text);
}

std::string_view html_style() {
  return R"(body { max-width: 54rem; margin: 2rem auto; padding: 0 1rem; color: #1a1a1a; background: #fff;
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: break-word }
h1 { font-size: 1.4rem; margin: 0 0 .4rem }
h2 { font-size: 1.1rem; margin: 1.8rem 0 .4rem }
.detail, .table-note { margin: .2rem 0; color: #505050; font-size: .9rem }
.warning { border-left: .25rem solid #b45309; padding-left: .7rem }
.grid { position: relative; margin: 1.8rem 0 .5rem; overflow-x: auto }
.repeat { position: absolute; width: 1px; overflow: hidden; white-space: nowrap; clip-path: inset(50%) }
table { border-collapse: collapse; border-block: 2px solid; font-variant-numeric: tabular-nums }
caption { min-width: 18rem; padding-bottom: .4rem; font-weight: 600; text-align: left }
th, td { padding: .15rem calc(.6rem + var(--right, 0ch)) .15rem calc(.6rem + var(--left, 0em));
  font-weight: normal; text-align: center; vertical-align: top }
td { white-space: nowrap }
.text { text-align: left; white-space: normal }
tbody { border-top: 1px solid }
thead th { vertical-align: bottom }
th[scope=colgroup] div { border-bottom: 1px solid }
@media print { body { margin: 0; font-size: 10pt } .grid { overflow: visible } tr { break-inside: avoid } }
)";
}

std::string html_page(std::string_view title, std::string_view style, std::string_view body) {
  return say(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
{}</style>
</head>
<body>
<main>
{}</main>
</body>
</html>
)",
             xml_escaped(title), style, body);
}

std::string as_html(const Layout& layout) {
  std::string body;
  for (const Passage& block : layout)
    body += std::visit([](const auto& content) { return html_of(content); }, block);
  const auto* first = layout.empty() ? nullptr : std::get_if<Paragraph>(&layout.front());
  return html_page(first != nullptr && first->role == Role::title ? first->text : "logitude",
                   html_style(), body);
}

}  // namespace logitude
