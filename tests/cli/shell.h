#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include "base/input_file.h"
#include "tests/support.h"

namespace kumiko::testing {

using ::testing::HasSubstr;
using ::testing::Not;

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

// Runs commands in a scratch folder, with the built kumiko first on the path.
class Shell : public ::testing::Test {
 protected:
  Outcome run(const std::string& command) {
    const std::string script = streams_.write("script", "set -o pipefail\n" + command + "\n");
    const int status = std::system(
        ("cd '" + folder.path() + "' && PATH='" KUMIKO_BUILD_DIR "':$PATH bash '" + script +
         "' </dev/null >'" + streams_.path("out") + "' 2>'" + streams_.path("err") + "'")
            .c_str());
    return {WEXITSTATUS(status), read_bytes(streams_.path("out")),
            read_bytes(streams_.path("err"))};
  }

  // The standard output of a command that must succeed.
  std::string ok(const std::string& command) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 0) << command << "\n" << outcome.out << outcome.err;
    return outcome.out;
  }

  // The standard error of a command that must end with `status`.
  std::string messages(int status, const std::string& command) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, status) << command << "\n" << outcome.err;
    return outcome.err;
  }

  void copy_in(std::string_view source, std::string_view name) {
    std::filesystem::copy(source_path(source), folder.path(name),
                          std::filesystem::copy_options::recursive);
  }
  std::string text_of(std::string_view name) { return read_bytes(folder.path(name)); }
  bool exists(std::string_view name) { return std::filesystem::exists(folder.path(name)); }

  ScratchFolder folder;

 private:
  ScratchFolder streams_;
};

// The last number on the first line of a table that starts with `label`: its F.
inline double f_of(std::string_view table, std::string_view label) {
  while (!table.empty()) {
    const std::string_view line = take_line(table);
    if (line.starts_with(label)) return std::stod(std::string(line.substr(line.rfind(' '))));
  }
  ADD_FAILURE() << "no row for " << label;
  return 0;
}

}  // namespace kumiko::testing
