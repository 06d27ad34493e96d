#include "models/japanese/voices.h"

#include <algorithm>

namespace kumiko::japanese {
namespace {

bool follows_te_form(const PhraseForm& form, const Token& token) {
  const Token& verb = form.word_before(token);
  return verb.conjugation_form == "タ系連用テ形" &&
         (verb.pos == "動詞" || verb.sub_pos == "動詞性接尾辞");
}

}  // namespace

Voices::Voices(const DefinedTable& words, const DefinedTable& words_after_te,
               const DefinedTable& rules) {
  Symbols groups;
  for (const DefinedTable* list : {&words, &words_after_te}) {
    for (std::size_t i = 0; i < list->rows->size(); ++i) {
      const Tuple row = (*list->rows)[i];
      const std::uint32_t word = words_.intern(list->text(row, 1));
      memberships_.resize(words_.size());
      memberships_[word].push_back({groups.intern(list->text(row, 0)), list == &words_after_te});
    }
  }
  for (std::size_t i = 0; i < rules.rows->size(); ++i) {
    const Tuple row = (*rules.rows)[i];
    rules_.push_back({row[0], std::string(rules.text(row, 1)), groups.intern(rules.text(row, 2)),
                      groups.intern(rules.text(row, 3))});
  }
  std::ranges::stable_sort(rules_, {}, &Rule::rank);
}

std::string_view Voices::of(const PhraseForm& form) const {
  std::vector<std::uint32_t> groups;
  const auto has = [&](std::uint32_t group) { return std::ranges::count(groups, group) > 0; };
  for (const Token& token : form.rest) {
    const std::uint32_t word = words_.find(token.lemma);
    if (word == kNoId) continue;
    for (const auto& [group, after_te] : memberships_[word]) {
      if (has(group)) continue;
      if (after_te ? follows_te_form(form, token) : token.pos != "助詞") groups.push_back(group);
    }
  }
  if (groups.empty()) return "Active";
  for (const Rule& rule : rules_) {
    if (has(rule.first_group) && has(rule.second_group)) return rule.voice;
  }
  return "Active";
}

WordLists::WordLists(const std::function<DefinedTable(const DefinedName&)>& list)
    : voices(list(kWordLists[0]), list(kWordLists[1]), list(kWordLists[2])),
      cues(list(kWordLists[3]), list(kWordLists[4]), list(kWordLists[5])) {}

const WordLists& shipped_word_lists() {
  static const WordLists shipped = [] {
    const std::unique_ptr<Definitions> lists = LinguisticFiles::shipped().define(kWordLists);
    const auto result = lists->derive([](World&) {});
    return WordLists([&](const DefinedName& list) {
      return (*result)[*lists->program().find_predicate(list.name)];
    });
  }();
  return shipped;
}

}  // namespace kumiko::japanese
