#include "remote/partition.hpp"

#include <boost/container_hash/hash.hpp>

#include "base/message.hpp"
#include "data/packed_chunk.hpp"
#include "data/recode.hpp"
#include "data/spelling.hpp"
#include "margins/rows_pass.hpp"
#include "pass/thread_runner.hpp"
#include "remote/bytes.hpp"
#include "remote/wire.hpp"

namespace logitude {
namespace {

void respell(Column& column, const StoredMeaning& meaning) {
  LevelIndex levels;
  std::vector<std::int32_t> codes;
  for (const std::string& level : column.field.levels) {
    const auto changed = meaning.spellings.find(level);
    const std::string& spelling = changed != meaning.spellings.end() ? changed->second : level;
    codes.push_back(spelling.empty() ? -1 : levels.code_of(spelling));
  }
  recode_levels(column, codes, levels.release());
}

void decode(Column& column, const StoredMeaning& meaning) {
  std::vector<double> values;
  for (const std::string& level : column.field.levels) {
    const auto value = meaning.values.find(level);
    if (value == meaning.values.end()) {
      throw DataError{say("Column '{}' has changed since it was first read: '{}' is new.",
                          meaning.field.name, excerpt(level))};
    }
    values.push_back(value->second);
  }
  decode_levels(column, values);
}

std::vector<Column> as_meant(const std::vector<Column>& stored, const PartitionTask& task) {
  std::vector<Column> columns;
  for (const StoredMeaning& meaning : task.columns) {
    Column& column = columns.emplace_back(stored[meaning.position]);
    if (meaning.field.kind == Field::Kind::text) {
      respell(column, meaning);
    } else if (column.field.kind == Field::Kind::text) {
      decode(column, meaning);
    }
    blank_values(column, meaning.missing_values);
    std::vector<std::string> levels = std::move(column.field.levels);
    column.field = meaning.field;
    column.field.levels = std::move(levels);
  }
  return columns;
}

/// The bytes end with a list of their contents, and then with where that starts.
std::vector<Column> columns_in(std::string_view bytes) {
  std::size_t contents = 0;
  read_bytes(bytes.substr(bytes.size() - sizeof contents), contents);
  PartitionDigest digest;
  std::vector<std::size_t> starts;
  read_bytes(bytes.substr(contents), digest, starts);
  std::vector<Column> columns;
  for (auto& stored : digest.columns) columns.push_back({std::move(stored.field)});
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const std::string_view chunk = bytes.substr(starts[i]);
    columns[i % columns.size()].chunks.push_back(unpacked(chunk, &chunk.front(), nullptr));
  }
  return columns;
}

}  // namespace

std::string PartitionPacker::add(std::vector<Column> batch) {
  std::string bytes;
  digest_.rows += batch.front().size();
  digest_.columns.resize(batch.size());
  levels_.resize(batch.size());
  for (std::size_t j = 0; j < batch.size(); ++j) {
    Column& column = batch[j];
    auto& [field, counts, has_long] = digest_.columns[j];
    if (column.field.kind == Field::Kind::text) {
      std::vector<std::int32_t> codes;
      for (const std::string& level : column.field.levels)
        codes.push_back(levels_[j].code_of(level));
      counts.resize(levels_[j].size());
      const std::vector<std::size_t> in_batch = level_counts(column);
      for (std::size_t level = 0; level < codes.size(); ++level)
        counts[codes[level]] += in_batch[level];
      recode_levels(column, codes, {});
    } else if (width_of(column.chunks.front().storage) == sizeof(double)) {
      has_long = has_long || has_long_integers(column);
    }
    field = column.field;
    starts_.push_back(size_ + bytes.size());
    bytes += packed(column.chunks.front());
  }
  size_ += bytes.size();
  boost::hash_combine(digest_.checksum, bytes);
  return bytes;
}

std::string PartitionPacker::finish() {
  for (std::size_t j = 0; j < levels_.size(); ++j)
    digest_.columns[j].field.levels = levels_[j].release();
  return bytes_of(digest_, starts_, size_);
}

std::string PartitionPacker::digest() const { return bytes_of(digest_); }

std::string serve_partition(std::string_view task, std::size_t index, std::string_view packed_rows,
                            unsigned threads) {
  PartitionTask asked;
  read_bytes(task, asked);
  const ThreadRunner runner(as_meant(columns_in(packed_rows), asked), {.threads = threads},
                            {.rows_before = asked.rows_before[index]});
  return wire::serve(asked.pass, runner);
}

Table answer_rows(std::string_view task, const std::vector<Column>& batch) {
  PartitionTask asked;
  read_bytes(task, asked);
  const ThreadRunner runner(as_meant(batch, asked), {.threads = 1});
  Vector rows, lines;
  std::vector<Inference> inferences;
  const RowsPass kind;
  wire::decode(AnyPass(kind), wire::serve(asked.pass, runner), [&](const std::any& piece) {
    const auto& found = std::any_cast<const RowEstimates&>(piece);
    const std::size_t count = found.estimates.size();
    for (std::size_t i = 0; i < found.rows.size(); ++i) {
      for (std::size_t e = 0; e < count && found.groups[i] >= 0; ++e) {
        rows.push_back(found.rows[i] - 1);
        lines.push_back(static_cast<double>((found.groups[i] * count) + e));
        inferences.push_back(found.estimates[e][i]);
      }
    }
  });
  Table table("rows");
  table.add_rows(rows.size(), "", {}).set_each("row", rows.data()).set_each("line", lines.data());
  Vector column(rows.size());
  for (const InferenceColumn& wanted : inference_columns) {
    for (std::size_t i = 0; i < column.size(); ++i) column[i] = inferences[i].*wanted.member;
    table.set_each(wanted.name, column.data());
  }
  return table;
}

}  // namespace logitude
