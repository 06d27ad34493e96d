#pragma once

#include <string>
#include <string_view>

namespace kumiko {

// A fresh name: `prefix`, random digits and ".tmp". The file or folder that is made under it is
// removed with this object.
class TemporaryPath {
 public:
  explicit TemporaryPath(const std::string& prefix);
  TemporaryPath(const TemporaryPath&) = delete;
  TemporaryPath& operator=(const TemporaryPath&) = delete;
  ~TemporaryPath();

  [[nodiscard]] const std::string& path() const { return path_; }
  // Leaves it in place after all.
  void keep();

 private:
  std::string path_;
};

// A fresh folder that only its owner can enter. Throws InputError.
class TemporaryFolder {
 public:
  // In the system's place for temporary files.
  TemporaryFolder();
  explicit TemporaryFolder(const std::string& prefix);

  [[nodiscard]] std::string path(std::string_view name) const;
  void keep() { root_.keep(); }

 private:
  TemporaryPath root_;
};

// For a program that is about to end without unwinding. From then on, a thread that makes or drops
// a temporary waits for that end.
void remove_temporaries();

}  // namespace kumiko
