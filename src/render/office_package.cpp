#include "render/office_package.hpp"

#include <memory>
#include <stdexcept>
#include <tuple>
#include <utility>

#include <zip.h>

#include "base/message.hpp"

namespace logitude {
namespace {

using File = std::pair<std::string, std::string>;

void require(bool has_worked) {
  if (!has_worked) throw std::runtime_error("The file could not be compressed.");
}

std::string zipped(const std::vector<File>& files) {
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  require(memory != nullptr);
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr), zip_discard);
  require(archive != nullptr);
  zip_source_keep(memory.get());

  for (const auto& [path, bytes] : files) {
    zip_source_t* source = zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0);
    const zip_int64_t index = zip_file_add(archive.get(), path.c_str(), source, 0);
    if (index < 0) zip_source_free(source);
    require(index >= 0);
    // The earliest date that a zip can hold, so that the same result gives the same bytes.
    constexpr zip_uint16_t first_of_january_1980 = (1 << 5) | 1;
    zip_file_set_dostime(archive.get(), static_cast<zip_uint64_t>(index), 0, first_of_january_1980,
                         0);
    zip_set_file_compression(archive.get(), static_cast<zip_uint64_t>(index), ZIP_CM_DEFLATE, 3);
  }
  require(zip_close(archive.get()) == 0);
  std::ignore = archive.release();

  zip_stat_t status;
  require(zip_source_stat(memory.get(), &status) == 0 && zip_source_open(memory.get()) == 0);
  std::string bytes(status.size, '\0');
  require(zip_source_read(memory.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  zip_source_close(memory.get());
  return bytes;
}

std::string document(const std::string& xml) {
  return "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n" + xml;
}

std::string relationship(std::size_t id, const std::string& relation, const std::string& target) {
  return say(
      R"(<Relationship Id="rId{}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{}" Target="{}"/>)",
      id, relation, target);
}

std::string relationships(const std::string& entries) {
  return document(say(
      R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>)",
      entries));
}

}  // namespace

std::string office_package(const std::string& folder, const std::vector<OfficePart>& parts) {
  std::string types =
      R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
      R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
      R"(<Default Extension="xml" ContentType="application/xml"/>)";
  std::string related;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    types += say(
        R"(<Override PartName="/{}/{}" ContentType="application/vnd.openxmlformats-officedocument.{}+xml"/>)",
        folder, parts[i].path, parts[i].content_type);
    if (i > 0) related += relationship(i, parts[i].relation, parts[i].path);
  }
  std::vector<File> files = {
      {"[Content_Types].xml", document(types + "</Types>")},
      {"_rels/.rels",
       relationships(relationship(1, "officeDocument", folder + "/" + parts[0].path))},
      {say("{}/_rels/{}.rels", folder, parts[0].path), relationships(related)}};
  for (const OfficePart& part : parts)
    files.emplace_back(folder + "/" + part.path, document(part.xml));
  return zipped(files);
}

}  // namespace logitude
