#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include <zip.h>

#include "base/message.hpp"

namespace logitude::testing {

/// A zip file's contents, by name.
using Parts = std::map<std::string, std::string>;

inline std::string zipped(const Parts& parts, int method = ZIP_CM_DEFLATE) {
  zip_source_t* memory = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(memory);
  zip_t* zip = zip_open_from_source(memory, ZIP_TRUNCATE, nullptr);
  for (const auto& [name, text] : parts) {
    zip_source_t* source = zip_source_buffer(zip, text.data(), text.size(), 0);
    zip_set_file_compression(zip, zip_file_add(zip, name.c_str(), source, 0), method, 1);
  }
  zip_close(zip);
  zip_stat_t status;
  zip_source_stat(memory, &status);
  std::string bytes(status.size, '\0');
  zip_source_open(memory);
  zip_source_read(memory, bytes.data(), bytes.size());
  zip_source_close(memory);
  zip_source_free(memory);
  return bytes;
}

/// A workbook, given the name and the `<row>` elements of each sheet. Its parts "xl/strings.xml"
/// and "xl/styles.xml" may be added.
inline Parts workbook(const std::vector<std::pair<std::string, std::string>>& sheets) {
  const auto link = [](std::string_view id, std::string_view type, std::string_view target) {
    return say("<Relationship Id='{}' Type='relationships/{}' Target='{}'/>", id, type, target);
  };
  Parts parts{{"_rels/.rels", link("w", "officeDocument", "xl/workbook.xml")},
              {"xl/_rels/workbook.xml.rels",
               link("t", "sharedStrings", "strings.xml") + link("f", "styles", "/xl/styles.xml")}};
  for (const auto& [name, rows] : sheets) {
    parts["xl/workbook.xml"] += say("<sheet name='{0}' r:id='{0}'/>", name);
    parts["xl/_rels/workbook.xml.rels"] += link(name, "worksheet", name + ".xml");
    parts["xl/" + name + ".xml"] = "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
  }
  return parts;
}

}  // namespace logitude::testing
