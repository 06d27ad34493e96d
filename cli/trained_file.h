#pragma once

// Saves what training has learned. Hours of work should not be lost at the last step.

#include <string>
#include <string_view>

namespace kumiko::cli {

// If `path` fails, saves in the system's place for temporary files, and throws an InputError that
// says so.
void save_or_rescue(const std::string& path, std::string_view bytes);

// For `output` NAME.kumiko, saves as NAME.interrupted.kumiko, with a number if that is taken.
// Returns the path.
std::string save_interrupted(const std::string& output, std::string_view bytes);

}  // namespace kumiko::cli
