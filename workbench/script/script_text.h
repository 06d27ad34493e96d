#pragma once

#include "formulas/program.h"
#include "workbench/script/run_script.h"

namespace kumiko::script {

// A statement that cannot be run, without its place.
struct Refusal {
  std::string message;
};

// The script and its includes as one model, with the arguments in place of `$1` and on. Throws
// InputError.
[[nodiscard]] Program compile_script(const ScriptRequest& request);

// Where a statement comes in reading order, as something that sorts.
[[nodiscard]] std::vector<std::uint32_t> reading_order(const Sources& sources, Location location);

}  // namespace kumiko::script
