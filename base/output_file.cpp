#include "base/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "base/error.h"

namespace kumiko {

OutputFile::OutputFile(const std::string& path) : name_(path == "-" ? "<stdout>" : path) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (path == "-") {
    descriptor_ = dup(STDOUT_FILENO);
  } else if (exists && !S_ISREG(old.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    static std::atomic<unsigned> serial;
    const std::filesystem::path destination =
        exists ? std::filesystem::canonical(path) : std::filesystem::path(path);
    destination_ = destination;
    temporary_ = destination.parent_path() / fmt::format(".kumiko-{}-{}.tmp", getpid(), serial++);
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                       exists ? old.st_mode & 0777 : 0666);
  }
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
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
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (!temporary_.empty() && rename(temporary_.c_str(), destination_.c_str()) != 0) fail();
  temporary_.clear();
}

void OutputFile::fail() const {
  throw InputError({name_}, fmt::format("cannot write this file: {}", std::strerror(errno)));
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace kumiko
