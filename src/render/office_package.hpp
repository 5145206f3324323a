#pragma once

#include <string>
#include <vector>

namespace logitude {

/// One XML file inside a Word or Excel file.
struct OfficePart {
  std::string path;          ///< From the main part's folder: "styles.xml".
  std::string content_type;  ///< After "officedocument.": "spreadsheetml.styles".
  std::string relation;      ///< To the main part: "styles".
  std::string xml;           ///< Without a declaration.
};

/// The bytes of a package whose main part is `parts[0]`. That refers to `parts[n]` as "rId" and n.
std::string office_package(const std::string& folder, const std::vector<OfficePart>& parts);

}  // namespace logitude
