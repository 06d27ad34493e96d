#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/input_file.h"

namespace kumiko {

// A file line by line, in bounded memory. The file must outlive it.
class LineStream {
 public:
  explicit LineStream(InputFile& file) : file_(&file) {}

  // The next line with its line end, valid until the call after pop(). Empty at the end.
  [[nodiscard]] std::string_view peek() {
    if (start_ == buffer_.size()) {
      buffer_.clear();
      start_ = 0;
      while (buffer_.empty() && file_->append_lines(buffer_)) {
      }
    }
    const std::string_view rest = std::string_view(buffer_).substr(start_);
    size_ = std::min(rest.find('\n'), rest.size() - 1) + 1;
    return rest.substr(0, size_);
  }
  // Passes the line that peek() gave.
  void pop() {
    start_ += size_;
    ++number_;
  }

  // Of the next line.
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] const std::string& file() const { return file_->name(); }

 private:
  InputFile* file_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t size_ = 0;
  std::size_t number_ = 1;
};

inline bool is_blank_line(std::string_view line) {
  return line.find_first_not_of(" \t\r\n") == std::string_view::npos;
}

}  // namespace kumiko
