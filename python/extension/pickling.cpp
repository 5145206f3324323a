#include "pickling.hpp"

#include <algorithm>
#include <sstream>

#include <boost/pfr/core.hpp>
#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include "base/message.hpp"
#include "logitude/version.hpp"

namespace logitude {
namespace {

using Writer = cereal::PortableBinaryOutputArchive;
using Reader = cereal::PortableBinaryInputArchive;

template <class T, class... Options>
concept one_of = (std::same_as<T, Options> || ...);

/// Rows that follow each other and differ only in numbers, which a Table can be given together.
using RowRun = std::pair<std::size_t, Estimand>;

bool is_label(const Table::Series& column) {
  return column.is_text || column.group != Table::Series::Group::none;
}

std::vector<RowRun> runs_in(const Table& table) {
  std::vector<RowRun> runs;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const auto changes = [&](const Table::Series& column) {
      return is_label(column) && column.values[row] != column.values[row - 1];
    };
    if (row == 0 || table.estimand(row) != runs.back().second ||
        std::ranges::any_of(table.columns(), changes)) {
      runs.emplace_back(0, table.estimand(row));
    }
    ++runs.back().first;
  }
  return runs;
}

}  // namespace

// Field by field, so that a new field cannot be forgotten here.
template <class Archive, one_of<Result, ModelDescription, FitOptions, Assignment, Note, Estimand,
                                Change, Setting, Contrast, Summary::Entry, Table::Series>
                             Plain>
static void serialize(Archive& archive, Plain& plain) {
  boost::pfr::for_each_field(plain, [&](auto& field) { archive(field); });
}

template <class Archive>
static void serialize(Archive& archive, Resources& resources) {
  archive(resources.threads);
}

static void save(Writer& write, const Message& message) { write(message.unspelled()); }
static void load(Reader& read, Message& message) {
  std::string text;
  read(text);
  message = text;
}

static void save(Writer& write, const Summary& summary) { write(summary.entries()); }
static void load(Reader& read, Summary& summary) {
  std::vector<Summary::Entry> entries;
  read(entries);
  for (const auto& [name, value] : entries) summary.set(name, value);
}

static void save(Writer& write, const Table& table) {
  write(table.name(), table.columns(), runs_in(table));
}
static void load(Reader& read, Table& table) {
  std::string name;
  std::vector<Table::Series> columns;
  std::vector<RowRun> runs;
  read(name, columns, runs);
  table = Table(name);
  for (const Table::Series& column : columns) table.set(column.name, {}, column.group);
  for (auto& [size, estimand] : runs) {
    const std::size_t first = table.size();
    table.add_rows(size, "", std::move(estimand));
    for (const Table::Series& column : columns) {
      if (is_label(column)) {
        table.set(column.name, column[first], column.group);
      } else {
        table.set_each(column.name, &column.values[first]);
      }
    }
  }
}

namespace python {

std::string pickled(const Result& result) {
  std::ostringstream stream;
  Writer{stream}(std::string(version()), result);
  return std::move(stream).str();
}

Result unpickled(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  Reader read(stream);
  std::string release;
  read(release);
  if (release != version()) {
    throw DataError{
        say("This pickle is from logitude {}, and this is {}. Open it with that release. A model "
            "that is written with its save method can be read by later ones.",
            release, version())};
  }
  Result result;
  read(result);
  return result;
}

}  // namespace python
}  // namespace logitude
