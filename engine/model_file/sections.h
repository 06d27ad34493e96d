#pragma once

// The outer layer of a .kumiko file: a header with a checksum, then named sections.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kumiko::model_file {

inline constexpr std::string_view kMagic = "\x89KUMIKO\n";
inline constexpr std::uint64_t kFormatVersion = 1;

struct Section {
  std::string_view name;
  std::uint32_t version = 1;
  bool essential = true;  // A reader that does not know it must refuse the file.
  std::string_view bytes;
};

[[nodiscard]] std::string pack(std::span<const Section> sections);

// The result views `bytes`. Throws InputError for a file that is no trained model, is cut short or
// damaged, or has a newer format.
[[nodiscard]] std::vector<Section> unpack(std::string_view bytes, const std::string& file);

[[noreturn]] void refuse_newer(const std::string& file, std::string_view what);

}  // namespace kumiko::model_file
