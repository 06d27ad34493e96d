#pragma once

#include "cli/command.h"
#include "workbench/options/shared_options.h"

namespace kumiko::cli {

// With --markdown, --latex and --csv, which print_tables() heeds by itself.
void declare_json(Options& options, bool& json);
void declare_page(Options& options, std::string& path);

}  // namespace kumiko::cli
