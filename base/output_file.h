#pragma once

#include <string>
#include <string_view>

namespace kumiko {

// Writes beside `path` and renames on commit(), so a failure leaves an old file as it was.
// "-" is standard output; it, devices and named pipes are written in place. Throws InputError.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Unbuffered: pass large pieces.
  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::string destination_;
  std::string temporary_;  // Empty when writing in place.
  int descriptor_ = -1;
};

void write_file(const std::string& path, std::string_view bytes);

}  // namespace kumiko
