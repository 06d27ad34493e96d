#include "models/japanese/entities.h"

#include <algorithm>
#include <utility>

#include "corpus_io/fields.h"

namespace kumiko {
namespace {

// The UTF-8 of a full-width digit is these two bytes and 0x90 plus its value.
constexpr std::string_view kWideDigitStart = "\xEF\xBC";

bool ends_in_wide_digit(std::string_view text) {
  if (text.size() < 3) return false;
  const std::string_view last = text.substr(text.size() - 3);
  return last >= "０" && last <= "９";
}

// One spelling for each referent that is a single thing in a document; "" for the others.
std::string unique_name(std::string_view referent) {
  std::string name(referent_kind(referent));
  std::string_view number = referent.substr(name.size());
  if (number.empty() && !is_one_of(name, "著者", "読者")) return "";
  for (; !number.empty(); number.remove_prefix(1)) {
    skip(number, kWideDigitStart);
    name += static_cast<char>('0' + (number.front() & 0x0F));
  }
  return name;
}

std::uint64_t key_of(int phrase, int entity) {
  return static_cast<std::uint64_t>(phrase) << 32 | static_cast<std::uint64_t>(entity);
}

auto find_member(std::vector<Entities::Member>& members, int index) {
  return std::ranges::find(members, index, &Entities::Member::index);
}

}  // namespace

std::string_view referent_kind(std::string_view referent) {
  while (!referent.empty() && (is_digit(referent.back()) || ends_in_wide_digit(referent))) {
    referent.remove_suffix(is_digit(referent.back()) ? 1 : 3);
  }
  return referent;
}

Entities::Entities(std::size_t phrase_count, std::span<const Arc> relations)
    : memberships_(phrase_count) {
  for (const Arc& relation : relations) {
    if (relation.is_coreference()) {
      link(relation);
    } else if (!relation.is_exophoric()) {
      ensure_full_member(relation.target);
    }
  }
}

int Entities::of_referent(std::string_view referent) const {
  const auto found = of_referent_.find(unique_name(referent));
  return found == of_referent_.end() ? kNoIndex : found->second;
}

std::vector<Entities::Member> Entities::full_members(int entity, IndexRange within) const {
  const std::vector<Member>& members = entities_[entity].members;
  std::vector<Member> found;
  if (std::ssize(members) <= within.size()) {
    for (const Member& member : members) {
      if (!member.near && within.contains(member.index)) found.push_back(member);
    }
    return found;
  }
  for (int phrase = within.begin; phrase < within.end; ++phrase) {
    const Member* const known = find(phrase, entity);
    if (known != nullptr && !known->near) found.push_back(*known);
  }
  std::ranges::sort(found, {}, &Member::place);
  return found;
}

void Entities::link(const Arc& relation) {
  if (relation.mode == RelationMode::disjunction || relation.mode == RelationMode::either_reading ||
      relation.source == relation.target) {
    return;
  }
  ensure_full_member(relation.source);
  if (!relation.is_exophoric()) ensure_full_member(relation.target);
  // Copies, since joining changes both lists.
  std::vector<Member> sources = memberships_[relation.source];
  std::vector<Member> targets = relation.is_exophoric()
                                    ? std::vector<Member>{{entity_for(relation.referent), false}}
                                    : memberships_[relation.target];
  for (const Member& source : sources) {
    for (const Member& target : targets) {
      const int into = source.index;
      const int from = target.index;
      if (into == kNoIndex || from == kNoIndex || !join(relation, into, from)) continue;
      // The target's entity takes no further part, whichever number the merged one has.
      const int merged = merge(into, from);
      for (std::vector<Member>* list : {&sources, &targets}) {
        for (Member& member : *list) {
          if (member.index == into) {
            member.index = merged;
          } else if (member.index == from) {
            member.index = kNoIndex;
          }
        }
      }
    }
  }
}

bool Entities::join(const Arc& relation, int source_entity, int target_entity) {
  const int source = relation.source;
  const int target = relation.target;
  const bool near = relation.type.ends_with("≒");
  const bool source_near = is_near(source, source_entity);
  const bool target_near = target != kNoIndex && is_near(target, target_entity);
  if (source_entity == target_entity) {
    if (!near && source_near != target_near)
      add(source_entity, source_near ? source : target, false);
    return false;
  }
  if (target != kNoIndex) add(source_entity, target, near || source_near);
  add(target_entity, source, near || target_near);
  if (near || source_near || target_near) return false;
  const std::string_view first = entities_[source_entity].referent;
  const std::string_view second = entities_[target_entity].referent;
  return first.empty() || second.empty() || first == second;
}

int Entities::merge(int into, int from) {
  // Moving the smaller keeps a long chain of links from taking quadratic time.
  if (entities_[into].members.size() < entities_[from].members.size()) std::swap(into, from);
  const Entity merged = std::exchange(entities_[from], {});
  for (const Member& member : merged.members) {
    memberships_[member.index].erase(find_member(memberships_[member.index], from));
    places_.erase(key_of(member.index, from));
    add(into, member.index, member.near);
  }
  if (merged.referent.empty()) return into;
  entities_[into].referent = merged.referent;
  if (of_referent(merged.referent) == from) of_referent_[unique_name(merged.referent)] = into;
  return into;
}

void Entities::add(int entity, int phrase, bool near) {
  std::vector<Member>& members = entities_[entity].members;
  const auto [known, is_new] = places_.try_emplace(key_of(phrase, entity), members.size());
  const int place = known->second;
  if (is_new) {
    memberships_[phrase].push_back({entity, near});
    members.push_back({phrase, near, place});
  } else if (members[place].near && !near) {
    members[place].near = false;
    find_member(memberships_[phrase], entity)->near = false;
  }
}

void Entities::ensure_full_member(int phrase) {
  if (!std::ranges::all_of(memberships_[phrase], &Member::near)) return;
  entities_.emplace_back();
  add(size() - 1, phrase, false);
}

int Entities::entity_for(std::string_view referent) {
  if (const int known = of_referent(referent); known != kNoIndex) return known;
  if (std::string name = unique_name(referent); !name.empty())
    of_referent_[std::move(name)] = size();
  entities_.push_back({.referent = referent});
  return size() - 1;
}

const Entities::Member* Entities::find(int phrase, int entity) const {
  const auto known = places_.find(key_of(phrase, entity));
  return known == places_.end() ? nullptr : &entities_[entity].members[known->second];
}

bool Entities::is_near(int phrase, int entity) const {
  const Member* const member = find(phrase, entity);
  return member != nullptr && member->near;
}

}  // namespace kumiko
