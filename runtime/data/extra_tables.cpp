#include "runtime/data/extra_tables.h"

#include <fmt/core.h>

#include "runtime/data/source.h"
#include "runtime/find_data.h"

namespace kumiko {

void read_plain_world(const Entry& entry, const atoms::AtomTables& tables, World& world,
                      Messages& messages) {
  if (entry.tables != nullptr) {
    tables.read(*entry.tables, {entry.piece.file, entry.piece.first_line}, world,
                note_unknown_tables(messages));
  } else {
    tables.read(atoms::text_of(entry.piece), world, note_unknown_tables(messages));
  }
}

ExtraTables::ExtraTables(const std::vector<std::string>& paths, const std::string& encoding) {
  for (const std::string& path : paths) {
    const Data data = find_further_tables(path, encoding);
    Source source(data, *data.format);
    Messages none;
    for (Entry entry; source.next(entry); entry = {}) {
      data.format->parse(entry, none);
      const std::string name = entry.piece.id;
      by_name_[name].parts.push_back(std::move(entry));
    }
  }
}

void ExtraTables::add_to(World& world, const atoms::AtomTables& tables, Messages& messages) const {
  const auto found = by_name_.find(world.name);
  if (found == by_name_.end()) return;
  found->second.matched = true;
  for (const Entry& part : found->second.parts) read_plain_world(part, tables, world, messages);
  world.finish();
}

void ExtraTables::excuse(const std::string& id) const {
  if (const auto same = by_name_.find(id); same != by_name_.end()) same->second.matched = true;
  const std::string prefix = id + '-';
  for (auto at = by_name_.lower_bound(prefix);
       at != by_name_.end() && at->first.starts_with(prefix); ++at) {
    at->second.matched = true;
  }
}

void ExtraTables::refuse_unmatched() const {
  for (const auto& [name, named] : by_name_) {
    if (named.matched) continue;
    const DocumentPiece& first = named.parts[0].piece;
    throw InputError({first.file, first.first_line},
                     fmt::format("the data has no world called '{}'", name));
  }
}

}  // namespace kumiko
