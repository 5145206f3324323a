#pragma once

#include <string>
#include <string_view>

#include "logitude/result.hpp"
#include "report/layout.hpp"

namespace logitude {

// Formats for programs keep every digit. `part` is a table, "summary", "paragraphs" or empty.

std::string as_json(const Result& result, std::string_view part, Dialect dialect);
std::string as_csv(const Result& result, std::string_view part);

// Formats for readers take a layout whose text is printable.

std::string as_text(const Layout& layout);
std::string as_markdown(const Layout& layout);
std::string as_latex(const Layout& layout);
std::string as_html(const Layout& layout);
std::string as_docx(const Layout& layout);
std::string as_xlsx(const Layout& layout);

}  // namespace logitude
