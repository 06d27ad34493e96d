#pragma once

#include <functional>
#include <map>
#include <string>

namespace kumiko {

// By id: as how many copies of itself a world or document counts in training.
using WorldWeights = std::map<std::string, double, std::less<>>;

// Each line has an id and a number, with blanks, a comma or a semicolon between them. Throws
// InputError.
[[nodiscard]] WorldWeights read_world_weights(const std::string& path);

}  // namespace kumiko
