#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "corpus_io/document.h"

namespace kumiko {

// "不特定:人１" without its number.
[[nodiscard]] std::string_view referent_kind(std::string_view referent);

// What a document's coreference links say is one thing. A phrase is a full member of an entity, or
// a near one if only a ≒ link joins them. Keeps views into the document.
class Entities {
 public:
  struct Member {
    int index;  // The phrase in an entity's list; the entity in a phrase's list.
    bool near;
    int place = 0;  // Only in an entity's list: where.
  };
  struct Entity {
    std::vector<Member> members;  // Empty once merged into another.
    std::string_view referent;    // Empty unless exophoric.
  };

  // Case relations matter too: each gives its target an entity of its own.
  Entities(std::size_t phrase_count, std::span<const Arc> relations);

  [[nodiscard]] std::span<const Member> of_phrase(int phrase) const { return memberships_[phrase]; }
  // The entity of a referent that is one thing throughout the document, or kNoIndex.
  [[nodiscard]] int of_referent(std::string_view referent) const;
  [[nodiscard]] const Entity& operator[](int entity) const { return entities_[entity]; }
  // The entity's full members that lie in the range, in the order of its list. This takes time in
  // the shorter of the two.
  [[nodiscard]] std::vector<Member> full_members(int entity, IndexRange within) const;
  [[nodiscard]] int size() const { return static_cast<int>(entities_.size()); }

 private:
  void link(const Arc& relation);
  // Adds each end of the link to the other's entity; true if the two entities are then one.
  bool join(const Arc& relation, int source_entity, int target_entity);
  // Returns the one that is left.
  int merge(int into, int from);
  void add(int entity, int phrase, bool near);
  void ensure_full_member(int phrase);
  int entity_for(std::string_view referent);
  // The phrase in the entity's list, or null.
  [[nodiscard]] const Member* find(int phrase, int entity) const;
  [[nodiscard]] bool is_near(int phrase, int entity) const;

  std::vector<Entity> entities_;
  std::vector<std::vector<Member>> memberships_;
  std::unordered_map<std::uint64_t, int> places_;  // By phrase and entity.
  std::map<std::string, int> of_referent_;
};

}  // namespace kumiko
