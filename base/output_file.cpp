#include "base/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <tuple>
#include <utility>

#include "base/error.h"
#include "base/job_files.h"
#include "base/printable.h"

namespace kumiko {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_writing(const std::string& path, std::string_view reason) {
  throw InputError({path == "-" ? "<stdout>" : path},
                   fmt::format("cannot write this file: {}", reason), Code::cannot_write);
}

void refuse_null(const std::string& path) {
  if (path.find('\0') != std::string::npos) refuse_writing(path, "its name holds a null character");
}

// Unlike canonical(), this also follows a link whose target does not exist yet.
fs::path past_links(const std::string& path) {
  constexpr int kMostLinks = 40;
  fs::path target = path;
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code is_no_link;
    const fs::path next = fs::read_symlink(target, is_no_link);
    if (is_no_link) return target;
    target = target.parent_path() / next;
  }
  refuse_writing(path, std::strerror(ELOOP));
}

// Such a file may be open for appending, so it is not ours to replace.
bool names_a_descriptor(std::string_view path) {
  return path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/self/fd/");
}

std::string temporary_prefix(const fs::path& destination) {
  return destination.parent_path() / ".kumiko-";
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : path_(path == "/dev/stdout" ? "-" : path) {
  refuse_null(path_);
  refuse_to_overwrite(path_);
  struct stat old {};
  const bool exists = path_ != "-" && stat(path_.c_str(), &old) == 0;
  if (path_ == "-") {
    descriptor_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  } else if (!exists && errno != ENOENT) {
    fail();
  } else if (exists && (!S_ISREG(old.st_mode) || names_a_descriptor(path_))) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  } else if (exists && ((old.st_mode & 0222) == 0 || access(path_.c_str(), W_OK) != 0)) {
    refuse_writing(path_, "it is read-only");
  } else {
    replaces_a_file_ = exists;
    destination_ = past_links(path_);
    open_beside_destination();
  }
  if (descriptor_ < 0) fail();
  is_terminal_ = destination_.empty() && isatty(descriptor_) != 0;
  if (!replaces_a_file_) return;
  // Not every user may do this, and not every file system can.
  std::ignore = fchown(descriptor_, -1, old.st_gid);
  fchmod(descriptor_, old.st_mode & 0777);
}

// A file without a name vanishes however the process ends. NFS and some others have no such thing.
void OutputFile::open_beside_destination() {
  static const bool can_name_later = access("/proc/self/fd", X_OK) == 0;
  const mode_t mode = replaces_a_file_ ? 0600 : 0666;
  const fs::path folder = fs::path(destination_).parent_path() / ".";
  if (can_name_later) descriptor_ = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  if (descriptor_ >= 0) return;
  descriptor_ = open(temporary_.emplace(temporary_prefix(destination_)).path().c_str(),
                     O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

void OutputFile::write(std::string_view bytes) {
  std::string shown;
  if (is_terminal_) bytes = shown = printable(bytes);
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void OutputFile::commit() {
  if (replaces_a_file_ && fsync(descriptor_) != 0 && errno != EINVAL) fail();
  commit_without_waiting();
}

void OutputFile::commit_without_waiting() {
  // The job may have opened more inputs by now.
  if (replaces_a_file_) refuse_to_overwrite(path_);
  if (!destination_.empty() && !temporary_) give_a_name();
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (temporary_ && rename(temporary_->path().c_str(), destination_.c_str()) != 0) fail();
  if (temporary_) temporary_->keep();
  if (!destination_.empty()) note_output(path_);
}

// A link cannot replace a file, so that takes a temporary name for an instant.
void OutputFile::give_a_name() {
  const std::string nameless = fmt::format("/proc/self/fd/{}", descriptor_);
  const auto link_to = [&](const std::string& name) {
    return linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  };
  if (link_to(destination_)) return;
  if (errno != EEXIST || !link_to(temporary_.emplace(temporary_prefix(destination_)).path()))
    fail();
}

void OutputFile::fail() const { refuse_writing(path_, std::strerror(errno)); }

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void check_output(const std::string& path) {
  // Whoever reads a named pipe would take the trial for the whole output.
  if (std::error_code ignored; fs::is_fifo(path, ignored)) return;
  const OutputFile trial(path);
}

std::string landing_place(const std::string& path) {
  refuse_null(path);
  std::error_code error;
  const fs::path place = fs::weakly_canonical(fs::absolute(past_links(path)), error);
  if (error) refuse_writing(path, error.message());
  return place;
}

bool lands_within(const std::string& path, const std::string& folder) {
  const auto with_slash = [](const fs::path& place) { return (place / "").native(); };
  return with_slash(landing_place(path)).starts_with(with_slash(landing_place(folder)));
}

void refuse_to_leave(const std::string& folder, const std::string& path) {
  if (lands_within(path, folder)) return;
  refuse_writing(path, fmt::format("a symbolic link leads out of the folder '{}'", folder));
}

}  // namespace kumiko
