#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/temporary.h"

namespace kumiko {

// A file that appears whole at commit(), or not at all; until then an old one stays as it was.
// "-" is standard output; it, devices and pipes are written in place, and a terminal gets only
// printable() text. Throws InputError, and UsageError if the file is an input of the job.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Unbuffered: pass large pieces.
  void write(std::string_view bytes);
  // Waits for the disk before it replaces an old file, so that a power cut cannot cost both.
  void commit();
  // For thousands of small files, where that wait would be most of the work.
  void commit_without_waiting();

 private:
  void open_beside_destination();
  void give_a_name();
  [[noreturn]] void fail() const;

  std::string path_;
  std::string destination_;  // Past symbolic links. Empty when writing in place.
  std::optional<TemporaryPath> temporary_;
  int descriptor_ = -1;
  bool replaces_a_file_ = false;
  bool is_terminal_ = false;
};

void write_file(const std::string& path, std::string_view bytes);

// Throws now what opening `path` after long work would throw.
void check_output(const std::string& path);

// Where writing to `path` lands: absolute, and past all symbolic links, dangling or not.
[[nodiscard]] std::string landing_place(const std::string& path);

// Whether that place is `folder` or lies in it.
[[nodiscard]] bool lands_within(const std::string& path, const std::string& folder);

// For a name that the user did not choose. Throws InputError unless it lands within `folder`.
void refuse_to_leave(const std::string& folder, const std::string& path);

}  // namespace kumiko
