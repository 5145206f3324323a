#include "logitude/read.hpp"

#include <array>

#include <openssl/evp.h>

#include "base/message.hpp"
#include "io/file_source.hpp"
#include "io/parts_source.hpp"

namespace logitude {
namespace {

class Sha256 {
 public:
  Sha256() { EVP_DigestInit(context_.get(), EVP_sha256()); }

  void add(const Input& input) {
    constexpr std::size_t step = 16 << 20;
    for (std::size_t at = 0; at < input.bytes.size(); at += step) {
      const std::string_view piece = input.bytes.substr(at, step);
      EVP_DigestUpdate(context_.get(), piece.data(), piece.size());
      input.release(piece);
    }
  }

  std::string finish() {
    std::array<unsigned char, 32> digest{};
    EVP_DigestFinal(context_.get(), digest.data(), nullptr);
    std::string text;
    for (const unsigned byte : digest) text += say("{:02x}", byte);
    return text;
  }

 private:
  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context_{EVP_MD_CTX_new(),
                                                                   EVP_MD_CTX_free};
};

}  // namespace

Data read(const std::string& path, DataOptions options) {
  std::shared_ptr<const Source> source;
  if (names_parts(path)) {
    source = std::make_shared<PartsSource>(list_parts(path));
  } else {
    source = std::make_shared<FileSource>(open_input(path), options);
  }
  return Data(std::move(source), std::move(options));
}

std::vector<std::string> files_of(const std::string& path) {
  return names_parts(path) ? list_parts(path).paths : std::vector{path};
}

ChecksummedData read_with_checksum(const std::string& path, DataOptions options) {
  Sha256 checksum;
  if (names_parts(path)) {
    const Data data = read(path, std::move(options));
    for (const std::string& part : files_of(path)) checksum.add(open_input(part));
    return {data, checksum.finish()};
  }
  const Input input = open_input(path);
  const Data data(std::make_shared<FileSource>(input, options), options);
  checksum.add(input);
  return {data, checksum.finish()};
}

}  // namespace logitude
