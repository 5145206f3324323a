#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace logitude {

/// The interface that a message is written for: `--event 2`, `event=2` or `.event = 2`.
enum class Dialect { command, python, cpp };

/// Text for a person. Each interface spells the options that it mentions in its own way.
class Message {
 public:
  Message() = default;
  Message(std::string text) : text_(std::move(text)) {}
  Message(const char* text) : text_(text) {}

  [[nodiscard]] std::string spelled(Dialect dialect) const;
  /// The text with its options still unspelled, to build a longer message from.
  [[nodiscard]] const std::string& unspelled() const { return text_; }

 private:
  std::string text_;
};

/// Says what is wrong, where, and what to do. `what()` is the message in the C++ dialect.
class Error : public std::runtime_error {
 public:
  explicit Error(Message message)
      : std::runtime_error(message.spelled(Dialect::cpp)), message_(std::move(message)) {}

  [[nodiscard]] const Message& message() const { return message_; }

 private:
  Message message_;
};

/// The request is wrong whatever the data: an unknown option, a bad formula. Exit status 2.
class RequestError : public Error {
 public:
  using Error::Error;
};

/// The data do not fit the request: an unreadable file, an unknown column. Exit status 3.
class DataError : public Error {
 public:
  using Error::Error;
};

/// The answer does not exist: separation, effects without a baseline. Exit status 4.
class NoAnswerError : public Error {
 public:
  using Error::Error;
};

/// Something that the reader of a result should know.
struct Note {
  std::string code;  ///< Stable, for programs: "collinear", "missing", "separation".
  Message message;
  bool needs_attention = false;  ///< It may change what the reader concludes.
};

}  // namespace logitude
