#include <algorithm>

#include "render/formats.hpp"
#include "render/panels.hpp"
#include "render/unicode.hpp"

namespace logitude {
namespace {

using Lines = std::vector<std::string>;
using Role = Paragraph::Role;

constexpr std::size_t page_width = 80;

std::string spaces(std::size_t count) { return std::string(count, ' '); }

/// The spaces that `text` leaves of `width`.
std::size_t room_beside(std::string_view text, std::size_t width) {
  return width - std::min(width, width_of(text));
}

std::string rule(std::size_t width) {
  std::string line;
  for (std::size_t i = 0; i < width; ++i) line += "─";
  return line;
}

void write_line(std::string& out, std::string_view line) {
  out += line.substr(0, line.find_last_not_of(' ') + 1);
  out += '\n';
}

void write_wrapped(std::string& out, std::string_view text, std::string_view lead = {}) {
  const Lines lines = wrapped(text, page_width - width_of(lead));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    write_line(out, (i == 0 ? std::string(lead) : spaces(width_of(lead))) + lines[i]);
  }
}

std::string with_tight_arrow(std::string detail) {
  constexpr std::string_view arrow = " → ";
  const std::size_t place = detail.find(arrow);
  return place == std::string::npos ? detail : detail.replace(place, arrow.size(), "→");
}

/// A name at the left and its detail at the right, on more lines if they need them.
Lines label_lines(const Cell& cell, std::size_t width, std::size_t width_of_name) {
  if (cell.is_repeat) return {""};
  const std::string indent = spaces(indent_width * static_cast<std::size_t>(cell.indent));
  const std::string name = indent + cell.text;
  if (width_of(cell) <= width) {
    return {name + spaces(room_beside(name + cell.detail, width)) + cell.detail};
  }
  if (width_of(cell) <= width_of_name)
    return {cell.detail.empty() ? name : name + spaces(column_gap) + cell.detail};
  Lines lines;
  for (const std::string& line : wrapped(cell.text, room_beside(indent, width_of_name)))
    lines.push_back(indent + line);
  if (cell.detail.empty()) return lines;
  for (const std::string& line : wrapped(cell.detail, width_of_name)) {
    lines.push_back(spaces(room_beside(line, width)) + line);
  }
  return lines;
}

/// A column's numbers line up, and as a block stand centred under its heading.
std::string number_line(const Cell& cell, Reach reach, std::size_t width) {
  if (cell.is_flush) return spaces((room_beside(cell.text, width) + 1) / 2) + cell.text;
  const std::size_t margin = (width - reach.head - reach.tail + 1) / 2;
  const std::size_t head = width_of(cell.text) - width_of(tail_of(cell.text));
  return spaces(margin + reach.head - head) + cell.text;
}

class PanelWriter {
 public:
  PanelWriter(const TablePanel& panel, std::string& out)
      : grid_(panel.grid), widths_(panel.widths), spans_(grid_.spans()), out_(out) {
    // Where there is room, groups stand further apart than the columns within them.
    const bool has_room = panel.width() + (spans_.size() - 1) <= page_width;
    std::size_t start = 0;
    for (const Grid::Span& span : spans_) {
      for (std::size_t column = span.first; column < span.first + span.count; ++column) {
        starts_.push_back(start);
        start += widths_[column] + column_gap;
      }
      start += has_room ? 1 : 0;
    }
    for (const GridColumn& column : grid_.columns) reaches_.push_back(reach_of(column));
  }

  void write() {
    if (!grid_.title.empty()) {
      write_wrapped(out_, grid_.title);
      out_ += '\n';
    }
    if (grid_.has_groups()) write_groups();
    write_headings();
    write_rules();
    for (std::size_t row = 0; row < grid_.rows(); ++row) {
      if (grid_.breaks_before(row)) out_ += '\n';
      write_row(row);
    }
    if (!grid_.notes.empty()) out_ += '\n';
    for (const std::string& note : grid_.notes) write_wrapped(out_, note);
  }

 private:
  [[nodiscard]] std::size_t width_of_span(const Grid::Span& span) const {
    const std::size_t last = span.first + span.count - 1;
    return starts_[last] + widths_[last] - starts_[span.first];
  }

  /// Writes a stack of lines at the start of each column, with their first or last lines level.
  void write_stacks(const std::vector<Lines>& stacks, bool is_bottom_aligned) {
    const std::size_t height = std::ranges::max(stacks, {}, &Lines::size).size();
    for (std::size_t level = 0; level < height; ++level) {
      std::string line;
      for (std::size_t column = 0; column < stacks.size(); ++column) {
        const std::size_t blank = is_bottom_aligned ? height - stacks[column].size() : 0;
        if (level < blank || level - blank >= stacks[column].size()) continue;
        line += spaces(room_beside(line, starts_[column])) + stacks[column][level - blank];
      }
      write_line(out_, line);
    }
  }

  void write_groups() {
    std::vector<Lines> stacks(widths_.size());
    for (const Grid::Span& span : spans_) {
      for (const std::string& line : wrapped(span.heading, width_of_span(span))) {
        stacks[span.first].push_back(spaces(room_beside(line, width_of_span(span)) / 2) + line);
      }
    }
    write_stacks(stacks, true);
  }

  void write_headings() {
    std::vector<Lines> stacks(widths_.size());
    for (std::size_t i = 0; i < widths_.size(); ++i) {
      const GridColumn& column = grid_.columns[i];
      for (const std::string& line : wrapped(column.heading, widths_[i])) {
        const std::size_t room =
            column.kind == GridColumn::Kind::number ? room_beside(line, widths_[i]) : 0;
        stacks[i].push_back(spaces((room + 1) / 2) + line);
      }
    }
    write_stacks(stacks, true);
  }

  void write_rules() {
    std::vector<Lines> stacks(widths_.size());
    for (const Grid::Span& span : spans_) {
      const bool is_named = !span.heading.empty() || !grid_.columns[span.first].heading.empty();
      if (is_named) stacks[span.first] = {rule(width_of_span(span))};
    }
    write_stacks(stacks, true);
  }

  void write_row(std::size_t row) {
    const bool has_sole_label = grid_.label_count() == 1;
    std::vector<Lines> stacks;
    for (std::size_t i = 0; i < widths_.size(); ++i) {
      const Cell& cell = grid_.columns[i].cells[row];
      if (grid_.columns[i].kind == GridColumn::Kind::number) {
        stacks.push_back({number_line(cell, reaches_[i], widths_[i])});
      } else if (grid_.columns[i].has_numeric_labels() && width_of(cell) <= widths_[i]) {
        stacks.push_back({spaces(widths_[i] - width_of(cell)) + cell.shown()});
      } else if (i == 0 && has_sole_label) {
        stacks.push_back({overflow(cell, grid_.is_heading(row))});
      } else {
        stacks.push_back(label_lines(cell, widths_[i], widths_[i]));
      }
    }
    if (!grid_.is_heading(row)) write_stacks(stacks, false);
  }

  /// A sole label that is too long runs across the lines above its numbers. Returns what is left.
  std::string overflow(const Cell& cell, bool is_heading) {
    Cell label = cell;
    if (!is_heading && width_of(label) > widths_[0]) label.detail = with_tight_arrow(label.detail);
    Lines lines = label_lines(width_of(label) <= widths_[0] ? label : cell, widths_[0], page_width);
    std::string last;
    if (!is_heading && width_of(lines.back()) <= widths_[0]) {
      last = std::move(lines.back());
      lines.pop_back();
    }
    for (const std::string& line : lines) write_line(out_, line);
    return last;
  }

  const Grid& grid_;
  const std::vector<std::size_t>& widths_;
  std::vector<Grid::Span> spans_;
  std::vector<std::size_t> starts_;
  std::vector<Reach> reaches_;
  std::string& out_;
};

/// Lines under a title, findings and notes follow one another without a blank line.
bool follows_closely(const Paragraph& paragraph, const Passage* previous) {
  const auto* above = std::get_if<Paragraph>(previous);
  if (above == nullptr) return false;
  return paragraph.role == Role::detail || above->role == Role::heading ||
         (paragraph.role == above->role &&
          (above->role == Role::note || above->role == Role::finding));
}

}  // namespace

std::string as_text(const Layout& layout) {
  std::string out;
  const Passage* previous = nullptr;
  for (const Passage& block : layout) {
    if (const auto* paragraph = std::get_if<Paragraph>(&block)) {
      if (!out.empty() && !follows_closely(*paragraph, previous)) out += '\n';
      write_wrapped(out, paragraph->text, paragraph->lead());
    } else {
      for (const TablePanel& panel : panels_of(std::get<Grid>(block), page_width)) {
        if (!out.empty()) out += '\n';
        PanelWriter(panel, out).write();
      }
    }
    previous = &block;
  }
  return out;
}

}  // namespace logitude
