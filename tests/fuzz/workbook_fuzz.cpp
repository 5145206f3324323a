// Any bytes, as the XML of a workbook or as the whole file, are read or refused with a DataError.

#include <cstdint>
#include <cstdlib>
#include <ranges>

#include "data/interpret.hpp"
#include "io/formats.hpp"
#include "io/workbooks.hpp"

namespace logitude::testing {
namespace {

/// Random bytes seldom pass a zip file's checksums, so they become its parts, divided at each `~`.
std::string workbook_from(std::string_view bytes) {
  std::vector<std::string> texts;
  for (const auto text : std::views::split(bytes, '~'))
    texts.emplace_back(text.begin(), text.end());
  texts.resize(6);
  Parts parts = workbook({{"Data", texts[0]}, {"Dictionary", texts[1]}});
  parts["xl/strings.xml"] = texts[2];
  parts["xl/styles.xml"] = texts[3];
  parts["xl/workbook.xml"] += texts[4];
  parts["xl/_rels/workbook.xml.rels"] += texts[5];
  return zipped(parts, ZIP_CM_STORE);
}

void read_or_refuse(std::string_view bytes) {
  const std::string file = bytes.starts_with("PK") ? std::string(bytes) : workbook_from(bytes);
  const DataOptions options;
  try {
    Extract extract = read_xlsx({"the workbook", file}, {.names = {"y"}, .all_others = true},
                                options, {.threads = 1});
    for (std::size_t i = 0; i < extract.columns.size(); ++i) {
      const auto place = [&](std::size_t row) { return extract.place(i, row); };
      interpret(extract.columns[i], {.options = options, .is_identifier = i == 1, .place = place});
      if (extract.columns[i].size() != extract.columns[0].size()) std::abort();
    }
  } catch (const DataError& error) {
    if (error.message().unspelled().empty()) std::abort();
  }
}

}  // namespace
}  // namespace logitude::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  logitude::testing::read_or_refuse({reinterpret_cast<const char*>(data), size});
  return 0;
}
