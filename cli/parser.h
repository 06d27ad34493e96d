#pragma once

#include <optional>
#include <span>
#include <string>

#include "cli/command.h"

namespace kumiko::cli {

struct Subcommand {
  std::string name;
  std::string summary;
  Options options;
};

// Stores the arguments through the options of the subcommand that they name, and returns its index.
// Nothing if help or the version was asked for, and has been printed. Throws UsageError.
[[nodiscard]] std::optional<std::size_t> parse_arguments(std::span<const Subcommand> subcommands,
                                                         int argc, const char* const* argv);

}  // namespace kumiko::cli
