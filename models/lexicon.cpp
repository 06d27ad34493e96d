#include "models/lexicon.h"

#include <fmt/core.h>

#include <algorithm>

namespace kumiko {
namespace {

void add_with_needs(const ResourceKind* kind, std::vector<const ResourceKind*>& ordered) {
  if (std::ranges::find(ordered, kind) != ordered.end()) return;
  for (const ResourceKind* needed : kind->needs) add_with_needs(needed, ordered);
  ordered.push_back(kind);
}

std::unique_ptr<Resource> load(const ResourceKind& kind, const TaskSection& section) {
  if (section.version != kind.version) {
    throw InputError(fmt::format(
        "error: the model's '{}' have version {}, and this program reads {}; train it again",
        kind.name, section.version, kind.version));
  }
  std::unique_ptr<Resource> resource = kind.load(section.bytes);
  if (!resource) throw InputError(fmt::format("error: the model's '{}' are damaged", kind.name));
  return resource;
}

}  // namespace

std::vector<const ResourceKind*> with_needs(std::span<const ResourceKind* const> kinds) {
  std::vector<const ResourceKind*> ordered;
  for (const ResourceKind* kind : kinds) add_with_needs(kind, ordered);
  return ordered;
}

Lexicon::Lexicon(std::span<const ResourceKind* const> kinds, std::vector<TaskSection>& sections,
                 const Program& program, const NamedValues& options,
                 const std::span<const Document>* training) {
  for (const ResourceKind* kind : with_needs(kinds)) {
    auto section = std::ranges::find(sections, kind->name, &TaskSection::name);
    if (section == sections.end()) {
      if (kind->counted && training == nullptr) {
        throw InputError(
            fmt::format("error: the formulas need '{}', which only training makes; train a model "
                        "with these formulas and name its .kumiko file first",
                        kind->name));
      }
      const ResourceInput input{program, training ? *training : std::span<const Document>(),
                                options, *this};
      section =
          sections.insert(section, {std::string(kind->name), kind->version, kind->make(input)});
    }
    loaded_[kind] = load(*kind, *section);
  }
}

}  // namespace kumiko
