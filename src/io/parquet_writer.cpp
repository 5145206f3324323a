#include "logitude/parquet_writer.hpp"

#include <optional>

#include "base/atomic_file.hpp"
#include "io/arrow_module.hpp"

namespace logitude {

struct ParquetWriter::State {
  std::optional<AtomicFile> file;
  std::unique_ptr<TableEncoder> encoder;
};

ParquetWriter::ParquetWriter(const std::string& path)
    : ParquetWriter([this](std::string_view bytes) { state_->file->write(bytes); }) {
  state_->file.emplace(path);
}

ParquetWriter::ParquetWriter(std::function<void(std::string_view)> write)
    : state_(std::make_unique<State>()) {
  state_->encoder = arrow_module().parquet_encoder(std::move(write));
}

ParquetWriter::~ParquetWriter() = default;

void ParquetWriter::write(const Table& piece) { state_->encoder->add(piece); }

void ParquetWriter::commit() {
  state_->encoder->finish();
  if (state_->file) state_->file->commit();
}

}  // namespace logitude
