#pragma once

#include <atomic>
#include <map>
#include <string>
#include <vector>

#include "corpus_io/atoms/atoms_file.h"
#include "runtime/data/messages.h"
#include "runtime/data/record.h"

namespace kumiko {

// Adds the atoms of a parsed plain world to `world`.
void read_plain_world(const Entry& entry, const atoms::AtomTables& tables, World& world,
                      Messages& messages);

// The files of `--with`: further tables for the worlds of the same names.
class ExtraTables {
 public:
  ExtraTables(const std::vector<std::string>& paths, const std::string& encoding);

  // Adds the tables under the world's name, if any, and finishes it. Threads may call it at once.
  void add_to(World& world, const atoms::AtomTables& tables, Messages& messages) const;
  // The document or world is in the data, but was not picked. Its sentences' ids start with its
  // own.
  void excuse(const std::string& id) const;
  // Throws InputError for a name that no world had.
  void refuse_unmatched() const;

  [[nodiscard]] bool empty() const { return by_name_.empty(); }

 private:
  struct Named {
    std::vector<Entry> parts;
    mutable std::atomic<bool> matched = false;
  };
  std::map<std::string, Named> by_name_;
};

}  // namespace kumiko
