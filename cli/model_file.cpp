#include "model_file.hpp"

#include "base/message.hpp"
#include "destination.hpp"
#include "logitude/saved.hpp"

namespace logitude::cli {
namespace {

void refuse_output_over(const std::string& model, const std::string& output) {
  if (model.empty() || output.empty()) return;
  const auto path_of = [](const std::string& file) { return file == "-" ? "/dev/stdout" : file; };
  if (model != output && !would_replace(path_of(output), path_of(model))) return;
  throw RequestError(
      say("The result would overwrite the model, '{}'. Give each its own file.", model));
}

}  // namespace

ModelFile::ModelFile(const Request& request, const std::string& input) {
  const ModelFiles& files = request.saved;
  for (const std::string& output : {request.delivery.file, request.plot.file}) {
    refuse_output_over(files.from, output);
    refuse_output_over(files.save, output);
  }
  // NOLINTNEXTLINE(modernize-make-unique): it would move the file, which cannot be moved.
  if (!files.save.empty()) file_.reset(new AtomicFile(open_output(files.save, input)));
}

std::function<void(const Model&)> ModelFile::writer() {
  if (!file_) return {};
  return [this](const Model& model) { file_->write(saved_text(model)); };
}

void ModelFile::commit() {
  if (file_) file_->commit();
}

}  // namespace logitude::cli
