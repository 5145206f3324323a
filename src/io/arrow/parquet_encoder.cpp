#include <cmath>

#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/io/interfaces.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/writer.h>

#include "base/message.hpp"
#include "io/arrow/formats.hpp"
#include "report/flat_name.hpp"

namespace logitude {
namespace {

/// Holds Arrow's bytes until they can be passed on from our own code, where throwing is safe.
class PendingBytes : public arrow::io::OutputStream {
 public:
  arrow::Status Write(const void* data, std::int64_t size) override {
    bytes_.append(static_cast<const char*>(data), size);
    position_ += size;
    return arrow::Status::OK();
  }
  [[nodiscard]] arrow::Result<std::int64_t> Tell() const override { return position_; }
  arrow::Status Close() override { return arrow::Status::OK(); }
  [[nodiscard]] bool closed() const override { return false; }  // NOLINT(*-identifier-naming)

  void pass_to(const TableEncoder::Output& output) {
    if (!bytes_.empty()) output(bytes_);
    bytes_.clear();
  }

 private:
  std::string bytes_;
  std::int64_t position_ = 0;
};

void expect(const arrow::Status& status) {
  if (!status.ok()) throw DataError{say("Cannot write Parquet: {}", status.message())};
}

template <class Builder, class ValueOf>
std::shared_ptr<arrow::Array> built(const std::vector<double>& values, const ValueOf& value_of) {
  Builder builder;
  expect(builder.Reserve(std::ssize(values)));
  for (const double value : values) {
    expect(std::isnan(value) ? builder.AppendNull() : builder.Append(value_of(value)));
  }
  std::shared_ptr<arrow::Array> array;
  expect(builder.Finish(&array));
  return array;
}

std::shared_ptr<arrow::Array> array_of(const Table::Series& series) {
  if (series.is_text) {
    return built<arrow::StringBuilder>(series.values, [&](double code) -> std::string_view {
      return series.labels[static_cast<std::size_t>(code)];
    });
  }
  if (series.name == "row" && series.group == Table::Series::Group::none) {
    return built<arrow::Int64Builder>(series.values, [](double row) { return std::llround(row); });
  }
  return built<arrow::DoubleBuilder>(series.values, [](double value) { return value; });
}

class ParquetEncoder : public TableEncoder {
 public:
  explicit ParquetEncoder(Output output) : output_(std::move(output)) {}

  void add(const Table& piece) override {
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;
    for (const Table::Series& series : piece.columns()) {
      arrays.push_back(array_of(series));
      fields.push_back(arrow::field(flat_name(series, piece), arrays.back()->type()));
    }
    const auto schema = arrow::schema(fields);
    if (!writer_) open(*schema);
    expect(writer_->WriteRecordBatch(*arrow::RecordBatch::Make(schema, piece.size(), arrays)));
    pending_->pass_to(output_);
  }

  void finish() override {
    if (!writer_) open(*arrow::schema(arrow::FieldVector{}));
    expect(writer_->Close());
    pending_->pass_to(output_);
  }

 private:
  void open(const arrow::Schema& schema) {
    constexpr std::int64_t group_rows = 1 << 18;
    parquet::WriterProperties::Builder properties;
    properties.compression(parquet::Compression::SNAPPY)->max_row_group_length(group_rows);
    // Estimates seldom repeat, so looking for repeats would only take time.
    for (const auto& field : schema.fields()) {
      if (field->type()->id() != arrow::Type::STRING) properties.disable_dictionary(field->name());
    }
    auto writer = parquet::arrow::FileWriter::Open(schema, arrow::default_memory_pool(), pending_,
                                                   properties.build());
    expect(writer.status());
    writer_ = std::move(writer).ValueUnsafe();
  }

  Output output_;
  std::shared_ptr<PendingBytes> pending_ = std::make_shared<PendingBytes>();
  std::unique_ptr<parquet::arrow::FileWriter> writer_;
};

}  // namespace

std::unique_ptr<TableEncoder> parquet_encoder(TableEncoder::Output output) {
  return std::make_unique<ParquetEncoder>(std::move(output));
}

}  // namespace logitude
