#include "engine/model_file/sections.h"

#include <fmt/core.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/model_file/bytes.h"

namespace kumiko::model_file {
namespace {

// The magic, then the format version, the body's size and its checksum.
constexpr std::size_t kHeaderBytes = kMagic.size() + 3 * sizeof(std::uint64_t);

static_assert(XXH_VERSION_NUMBER >= 800, "XXH3 gives the same values only from 0.8.0 on");

std::uint64_t checksum(std::string_view body) { return XXH3_64bits(body.data(), body.size()); }

std::string_view checked_body(std::string_view bytes, const std::string& file) {
  if (bytes.empty() || !kMagic.starts_with(bytes.substr(0, kMagic.size()))) {
    throw InputError({file}, "this is not a trained model; 'kumiko train' makes one");
  }
  if (bytes.size() < kHeaderBytes)
    throw InputError({file}, "this trained model is cut short", Code::damaged_file);
  Reader header(bytes.substr(kMagic.size()), file);
  const std::uint64_t version = header.fixed();
  if (version > kFormatVersion) refuse_newer(file, fmt::format("format {}", version));
  const std::uint64_t size = header.fixed();
  const std::string_view body = bytes.substr(kHeaderBytes);
  if (body.size() < size) {
    throw InputError(
        {file},
        fmt::format("this trained model is cut short: {} bytes are missing", size - body.size()),
        Code::damaged_file);
  }
  if (version == 0 || body.size() > size || header.fixed() != checksum(body)) {
    header.refuse("its checksum does not match");
  }
  return body;
}

}  // namespace

std::string pack(std::span<const Section> sections) {
  // The weights can be very large, so they are copied once, into room that is there.
  constexpr std::size_t kMostBytesOfNumbers = 40;
  std::size_t size = kHeaderBytes + kMostBytesOfNumbers;
  for (const Section& section : sections) {
    size += section.name.size() + section.bytes.size() + kMostBytesOfNumbers;
  }
  Writer file{std::string(kHeaderBytes, '\0')};
  file.bytes.reserve(size);
  file.number(sections.size());
  for (const Section& section : sections) {
    file.text(section.name);
    file.number(section.version);
    file.number(section.essential ? 1 : 0);
    file.text(section.bytes);
  }
  const std::string_view body = std::string_view(file.bytes).substr(kHeaderBytes);
  Writer header{std::string(kMagic)};
  header.fixed(kFormatVersion);
  header.fixed(body.size());
  header.fixed(checksum(body));
  header.bytes.copy(file.bytes.data(), kHeaderBytes);
  return std::move(file.bytes);
}

std::vector<Section> unpack(std::string_view bytes, const std::string& file) {
  Reader body(checked_body(bytes, file), file);
  std::vector<Section> sections(body.count());
  for (Section& section : sections) {
    section.name = body.text();
    section.version = body.number_below(UINT32_MAX);
    section.essential = body.number_below(2) == 1;
    section.bytes = body.text();
  }
  return sections;
}

void refuse_newer(const std::string& file, std::string_view what) {
  throw InputError({file},
                   fmt::format("this trained model comes from a newer kumiko: it has {}, "
                               "which this one cannot read",
                               what),
                   Code::newer_format);
}

}  // namespace kumiko::model_file
