#pragma once

#include <vector>

#include "engine/ground/index.h"
#include "engine/world/world.h"

namespace kumiko {

// The tables that plans read, with indexes built when first asked for.
class Database {
 public:
  // `shared`, if any, holds the global tables, with all their indexes built.
  Database(const Program& program, const Numbered<IndexSpec>& specs, const Database* shared)
      : program_(program),
        specs_(specs),
        shared_(shared),
        tables_(2 * program.predicates.size()),
        versions_(tables_.size(), 1),
        indexes_(specs.size()) {}

  // Call it again whenever the table's rows have changed.
  void set_table(TableId id, const Table& table) {
    tables_[id] = &table;
    ++versions_[id];
  }

  [[nodiscard]] const Table& table(TableId id) const { return *tables_[id]; }

  const Index& index(IndexId id) {
    const IndexSpec& spec = specs_[id];
    if (shared_ != nullptr && is_global(spec.table)) return shared_->indexes_[id].index;
    Entry& entry = indexes_[id];
    if (entry.version != versions_[spec.table]) {
      entry.index.build(spec, *tables_[spec.table]);
      entry.version = versions_[spec.table];
      indexed_values_ += tables_[spec.table]->cells().size();
    }
    return entry.index;
  }

  // A running count, as a measure of work.
  [[nodiscard]] std::size_t indexed_values() const { return indexed_values_; }

  void index_globals(const World& globals) {
    for (PredicateId id = 0; id < program_.predicates.size(); ++id)
      set_table(id, globals[id].atoms);
    for (IndexId id = 0; id < specs_.size(); ++id) {
      if (is_global(specs_[id].table)) index(id);
    }
  }

 private:
  struct Entry {
    Index index;
    std::uint64_t version = 0;
  };

  [[nodiscard]] bool is_global(TableId table) const {
    return table < tables_.size() / 2 && program_.predicates[table].kind == PredicateKind::global;
  }

  const Program& program_;
  const Numbered<IndexSpec>& specs_;
  const Database* shared_;
  std::vector<const Table*> tables_;
  std::vector<std::uint64_t> versions_;
  std::vector<Entry> indexes_;
  std::size_t indexed_values_ = 0;
};

}  // namespace kumiko
