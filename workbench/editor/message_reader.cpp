#include "workbench/editor/message_reader.h"

#include <fmt/core.h>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <utility>

#include "base/error.h"
#include "base/input_file.h"
#include "base/text.h"

namespace kumiko::editor {
namespace {

std::size_t stated_length(std::string_view line, std::string_view field) {
  const std::optional<std::size_t> length =
      to_number<std::size_t>(boost::trim_copy(std::string(line.substr(field.size()))));
  if (!length) throw InputError(Code::bad_data, "a message's Content-Length is no number of bytes");
  if (*length <= kMaxMessageBytes) return *length;
  throw InputError(Code::past_limit,
                   fmt::format("a message may hold at most {} MiB", kMaxMessageBytes >> 20));
}

}  // namespace

void MessageReader::add(std::string_view bytes) {
  bytes_.erase(0, std::exchange(taken_, 0));
  bytes_ += bytes;
}

std::optional<std::string> MessageReader::next() {
  constexpr std::string_view kLengthField = "Content-Length:";
  const std::string_view header = std::string_view(bytes_).substr(taken_, kMaxHeaderBytes);
  std::string_view rest = header;
  for (std::optional<std::size_t> length; !length_;) {
    if (rest.find('\n') == std::string_view::npos) {
      if (header.size() < kMaxHeaderBytes) return std::nullopt;
      throw InputError(Code::past_limit, fmt::format("a message's header may hold at most {} bytes",
                                                     kMaxHeaderBytes));
    }
    const std::string_view line = take_line(rest);
    if (boost::istarts_with(line, kLengthField)) length = stated_length(line, kLengthField);
    if (line.empty() && length) {
      length_ = length;
      taken_ += header.size() - rest.size();
    } else if (!line.empty() && !boost::istarts_with(line, "Content-")) {
      throw InputError(Code::bad_data,
                       "a message must start with Content-Length; this command is for an editor "
                       "to run");
    }
  }
  if (bytes_.size() - taken_ < *length_) return std::nullopt;
  std::string message = bytes_.substr(taken_, *length_);
  taken_ += message.size();
  length_.reset();
  return message;
}

std::string with_header(std::string_view message) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", message.size(), message);
}

}  // namespace kumiko::editor
