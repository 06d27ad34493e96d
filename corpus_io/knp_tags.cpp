#include "corpus_io/knp_tags.h"

#include "corpus_io/fields.h"

namespace kumiko {
namespace {

// The size of the tag that `tags` starts with. An unclosed one runs to the end.
std::size_t tag_size(std::string_view tags) {
  const bool has_attributes =
      tags.starts_with("<rel ") || tags.starts_with("<memo ") || tags.starts_with("<ne ");
  for (std::size_t end = tags.find('>'); end != std::string_view::npos;
       end = tags.find('>', end + 1)) {
    const std::string_view before = tags.substr(0, end);
    // knp leaves the word > unescaped in a value, so look at what follows too.
    const std::string_view after = trim_start(tags.substr(end + 1));
    if (!after.empty() && after.front() != '<') continue;
    if (has_attributes ? before.ends_with("\"/") || before.ends_with("\" /")
                       : !before.ends_with('\\'))
      return end + 1;
  }
  return tags.size();
}

std::optional<std::string_view> value_of(std::string_view item, std::string_view key) {
  if (skip(item, key) && (item.empty() || skip(item, ":"))) return item;
  return std::nullopt;
}

}  // namespace

std::string_view take_tag(std::string_view& tags) {
  tags.remove_prefix(std::min(tags.find('<'), tags.size()));
  const std::string_view tag = tags.substr(0, tag_size(tags));
  tags.remove_prefix(tag.size());
  return tag;
}

std::optional<std::string_view> tag_value(std::string_view tag, std::string_view key) {
  if (tag.size() < 2) return std::nullopt;
  return value_of(tag.substr(1, tag.size() - 2), key);
}

std::optional<std::string_view> find_tag(std::string_view tags, std::string_view key) {
  while (!tags.empty()) {
    if (const auto value = tag_value(take_tag(tags), key)) return value;
  }
  return std::nullopt;
}

std::optional<std::string_view> find_semantic_item(std::string_view semantics,
                                                   std::string_view key) {
  while (!semantics.empty()) {
    if (const auto value = value_of(take_word(semantics), key)) return value;
  }
  return std::nullopt;
}

}  // namespace kumiko
