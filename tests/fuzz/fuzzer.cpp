// libFuzzer, with one more flag: --target=NAME. A folder that comes last is given the target's
// seeds. With no flags at all, this lists the targets.

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "tests/fuzz/targets.h"

namespace kumiko::fuzz {
namespace {

const Target* chosen = nullptr;

const Target& target_in(std::span<char*> flags) {
  for (const Target& target : targets()) {
    if (std::ranges::count(flags, fmt::format("--target={}", target.name)) > 0) return target;
  }
  if (!flags.empty()) fmt::print(stderr, "fuzzer: there is no such target; these are:\n");
  for (const Target& target : targets()) fmt::print("{}\n", target.name);
  std::exit(flags.empty() ? 0 : 2);
}

void write_seeds(const std::filesystem::path& folder) {
  for (const Inputs& inputs : {chosen->seeds(), chosen->findings()}) {
    for (const std::string& input : inputs) {
      const std::string name = fmt::format("seed-{:x}", std::hash<std::string>()(input));
      std::ofstream(folder / name, std::ios::binary) << input;
    }
  }
}

// libFuzzer wants every byte beyond ASCII as an escape.
std::string ascii_dictionary() {
  const std::string name = fmt::format("/{}.dict", chosen->dictionary);
  const Inputs files = project_files("tests/fuzz/dictionaries", name);
  std::string escaped;
  for (const unsigned char byte : files.at(0)) {
    escaped += byte < 0x80 ? std::string(1, byte) : fmt::format("\\x{:02X}", byte);
  }
  return scratch_file("words.dict", escaped);
}

// They come first, so that the caller's flags win.
std::span<char*> with_default_flags(std::span<char*> given) {
  static std::vector<std::string> defaults{"-dict=" + ascii_dictionary(), "-max_len=4096",
                                           "-timeout=10", "-rss_limit_mb=2048",
                                           "-print_final_stats=1"};
  static std::vector<char*> all{given.front()};
  for (std::string& flag : defaults) all.push_back(flag.data());
  all.insert(all.end(), given.begin() + 1, given.end());
  return all;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::span<char*> given(*argv, *argc);
  chosen = &target_in(given.subspan(1));
  if (std::filesystem::is_directory(given.back())) write_seeds(given.back());
  const std::span<char*> all = with_default_flags(given);
  *argc = static_cast<int>(all.size());
  *argv = all.data();
  // At the soft limit on CPU time, libFuzzer is asked to stop as if it had finished.
  std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  (void)chosen->accepts({bytes, size});
  return 0;
}

}  // namespace kumiko::fuzz
