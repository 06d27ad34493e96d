#include "models/japanese/frames/noun_classes.h"

#include <fmt/core.h>

#include <map>

#include "base/input_file.h"
#include "models/japanese/text.h"

namespace kumiko::frames {
namespace {

std::optional<double> degree_from(std::string_view text) {
  const std::optional<double> degree = to_number<double>(text);
  return degree && *degree >= 0 && *degree <= 1 ? degree : std::nullopt;
}

// The list's lines, checked and in order of word.
std::string make_noun_classes(const ResourceInput& input) {
  const auto option = input.options.find("noun-classes");
  if (option == input.options.end()) return "";
  const std::string& path = option->second;
  const std::string file = read_text(path);
  std::map<std::pair<std::string_view, std::string_view>, double> degrees;
  std::vector<std::string_view> fields;
  std::string_view text = file;
  for (std::size_t line = 1; !text.empty(); ++line) {
    fields.clear();
    japanese::for_each_piece(take_line(text), " \t",
                             [&](std::string_view field) { fields.push_back(field); });
    if (fields.empty() || fields[0].starts_with('#')) continue;
    if (fields.size() == 2) fields.emplace_back("1");
    const std::optional<double> degree = fields.size() == 3 ? degree_from(fields[2]) : std::nullopt;
    if (!degree) {
      throw InputError({path, line},
                       "expected a word, a class and perhaps a degree from 0 to 1, with spaces or "
                       "tabs between them and a line feed at the end");
    }
    if (degrees.try_emplace({fields[0], fields[1]}, *degree).first->second != *degree) {
      throw InputError({path, line}, "an earlier line gives this word and class another degree");
    }
  }
  if (degrees.empty())
    throw InputError({path}, "the list of noun classes has no words", Code::no_data);
  std::string bytes;
  for (const auto& [pair, degree] : degrees) {
    if (degree >= kLeastDegree)
      bytes += fmt::format("{}\t{}\t{}\n", pair.first, pair.second, degree);
  }
  return bytes;
}

}  // namespace

const ResourceKind& NounClasses::kind() {
  static const ResourceKind kind{
      .name = "noun classes",
      .counted = false,
      .options = {{"noun-classes", "Soft classes: on each line, a noun, a class and a degree"}},
      .make = make_noun_classes,
      .load = load};
  return kind;
}

std::unique_ptr<Resource> NounClasses::load(std::string_view bytes) {
  auto classes = std::make_unique<NounClasses>();
  while (!bytes.empty()) {
    std::string_view line = take_line(bytes);
    const std::uint32_t word = classes->words_.intern(take_until(line, '\t'));
    const std::uint32_t id = classes->names_.intern(take_until(line, '\t'));
    const std::optional<double> degree = degree_from(line);
    if (word == classes->starts_.size()) classes->starts_.push_back(classes->memberships_.size());
    if (!degree || *degree < kLeastDegree || word + 1 != classes->starts_.size()) return nullptr;
    classes->memberships_.push_back({id, *degree});
  }
  classes->starts_.push_back(classes->memberships_.size());
  return classes;
}

std::span<const NounClasses::Membership> NounClasses::of(std::string_view word) const {
  const std::uint32_t id = words_.find(word);
  if (id == kNoId) return {};
  return std::span(memberships_).subspan(starts_[id], starts_[id + 1] - starts_[id]);
}

}  // namespace kumiko::frames
