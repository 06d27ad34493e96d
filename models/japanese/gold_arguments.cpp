#include "models/japanese/gold_arguments.h"

#include <algorithm>
#include <set>
#include <utility>

#include "corpus_io/juman.h"

namespace kumiko {
namespace {

bool is_near_type(std::string_view type, std::string_view case_name) {
  return type.starts_with(case_name) && type.substr(case_name.size()) == "≒";
}

std::vector<GoldArgument> without_repeats(std::vector<GoldArgument> list) {
  if (list.size() < 2) return list;
  std::set<std::pair<int, std::string_view>> seen;
  std::erase_if(list, [&](const GoldArgument& argument) {
    return !seen.emplace(argument.filler.phrase, argument.filler.referent).second;
  });
  return list;
}

}  // namespace

ArgumentCategory category_of(const Document& document, int predicate, std::string_view case_name,
                             const Filler& filler) {
  if (filler.phrase == kNoIndex) return ArgumentCategory::exophora;
  const Phrase& argument = document.phrases[filler.phrase];
  if (argument.head == predicate) {
    const Token& last = document.tokens[argument.tokens.end - 1];
    const bool shows_case =
        last.sub_pos == "格助詞" && to_hiragana(last.surface) == to_hiragana(case_name);
    return shows_case ? ArgumentCategory::overt : ArgumentCategory::dep;
  }
  if (document.phrases[predicate].head == filler.phrase) return ArgumentCategory::dep;
  return argument.sentence == document.phrases[predicate].sentence ? ArgumentCategory::zero_within
                                                                   : ArgumentCategory::zero_across;
}

Filler filler_of(const Arc& relation) {
  return {relation.target, referent_kind(relation.referent)};
}

GoldArguments::GoldArguments(const Document& document, std::span<const Arc> relations,
                             std::span<const std::string> referents)
    : document_(document),
      relations_(relations),
      referents_(referents),
      entities_(document.phrases.size(), relations) {}

std::vector<GoldArgument> GoldArguments::strict(int predicate, std::string_view case_name) const {
  std::vector<GoldArgument> list;
  for (const Arc& relation : relations_of(relations_, predicate)) {
    if (relation.type == case_name && !relation.optional)
      add(predicate, case_name, filler_of(relation), list);
  }
  return without_repeats(std::move(list));
}

std::vector<GoldArgument> GoldArguments::accepted(int predicate, std::string_view case_name,
                                                  IndexRange within) const {
  std::vector<GoldArgument> list;
  add_accepted(predicate, case_name, within, list);
  if (case_name == "ガ") add_accepted(predicate, "判ガ", within, list);
  if (case_name == kBridging) add_accepted(predicate, "ノ？", within, list);
  return without_repeats(std::move(list));
}

std::optional<GoldArgument> GoldArguments::accepts(int predicate, std::string_view case_name,
                                                   const Filler& filler) const {
  const IndexRange alone =
      filler.phrase == kNoIndex ? IndexRange() : IndexRange{filler.phrase, filler.phrase + 1};
  for (const GoldArgument& argument : accepted(predicate, case_name, alone)) {
    if (argument.filler == filler) return argument;
  }
  return std::nullopt;
}

bool GoldArguments::is_scored(int predicate, const Filler& filler) const {
  if (filler.phrase == kNoIndex)
    return std::ranges::find(referents_, filler.referent) != referents_.end();
  return filler.phrase != predicate &&
         document_.phrases[filler.phrase].sentence <= document_.phrases[predicate].sentence;
}

void GoldArguments::add_accepted(int predicate, std::string_view case_name, IndexRange within,
                                 std::vector<GoldArgument>& list) const {
  std::vector<const Arc*> annotated;
  for (const bool near : {false, true}) {
    for (const Arc& relation : relations_of(relations_, predicate)) {
      if (relation.optional) continue;
      if (near ? !is_near_type(relation.type, case_name) : relation.type != case_name) continue;
      annotated.push_back(&relation);
      add(predicate, relation.type, filler_of(relation), list);
    }
  }
  const auto add_entity = [&](int entity) {
    add(predicate, case_name, {.referent = referent_kind(entities_[entity].referent)}, list);
    for (const Entities::Member& member : entities_.full_members(entity, within)) {
      add(predicate, case_name, {.phrase = member.index}, list);
    }
  };
  for (const Arc* relation : annotated) {
    if (!relation->is_exophoric()) {
      for (const Entities::Member& entity : entities_.of_phrase(relation->target))
        add_entity(entity.index);
    } else if (const int entity = entities_.of_referent(relation->referent); entity != kNoIndex) {
      add_entity(entity);
    }
  }
}

void GoldArguments::add(int predicate, std::string_view case_name, const Filler& filler,
                        std::vector<GoldArgument>& list) const {
  if (!is_scored(predicate, filler)) return;
  list.push_back({filler, category_of(document_, predicate, case_name, filler)});
}

}  // namespace kumiko
