#include "models/japanese/voice_cases.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include "models/japanese/frames/dependents.h"
#include "models/japanese/voices.h"

namespace kumiko::japanese {
namespace {

enum class Kind : std::uint8_t { unknown, animate, thing, place_or_time };

Kind kind_of_category(std::string_view category) {
  if (is_one_of(category, "人", "組織・団体", "動物")) return Kind::animate;
  if (category.starts_with("場所") || category == "時間") return Kind::place_or_time;
  const bool is_thing = category.starts_with("人工物") || category.starts_with("植物") ||
                        is_one_of(category, "抽象物", "自然物", "数量", "動物-部位", "形・模様");
  return is_thing ? Kind::thing : Kind::unknown;
}

// One predicate with its arguments, and the case that each of its cases is to become.
class Clause {
 public:
  Clause(const VoicedText& text, std::span<Arc> arguments)
      : text_(text), arguments_(arguments), form_(text.forms[arguments.front().source]) {}

  void to_base_form() {
    if (voice() == "Passive") {
      undo_passive();
    } else if (voice() == "Causative") {
      undo_causative();
    } else if (voice() == "CausativePassive") {
      if (is_agent("ニ")) move("ニ", kAddedSubject);
    } else if (voice() == "Receptive") {
      move("ガ", kAddedSubject);
      if (is_agent("ニ")) move("ニ", "ガ");
    } else if (shows_object_as_subject()) {
      lower_subjects();
    }
    for (Arc& argument : arguments_) {
      const std::string_view surface = argument.type;
      if (apply(argument)) argument.surface_type = surface;
    }
  }

  void to_surface() {
    const bool is_recorded = std::ranges::any_of(
        arguments_, [](const Arc& argument) { return !argument.surface_type.empty(); });
    if (!is_recorded) choose_surface_cases();
    for (Arc& argument : arguments_) {
      if (argument.surface_type.empty()) {
        apply(argument);
      } else {
        argument.type = std::exchange(argument.surface_type, {});
      }
    }
  }

 private:
  void undo_passive() {
    if (!is_true_passive()) {
      if (has("ガ２") && !has("ヲ") && !is_intransitive()) lower_subjects();
      return;
    }
    const bool is_given_away =
        is_in(VerbGroup::giving) && !has("ヲ") && kind_of("ガ") != Kind::animate;
    if (has(kAgentCase)) {
      move(kAgentCase, "ガ");
    } else if (is_in(VerbGroup::befalling) || (is_agent("ニ") && !is_given_away)) {
      move("ニ", "ガ");
    }
    const bool is_ni_free = !has("ニ") || moves_.contains("ニ");
    if (!has("ヲ") && !is_in(VerbGroup::befalling)) {
      move("ガ", "ヲ");
    } else {
      move("ガ", is_in(VerbGroup::giving) && is_ni_free ? "ニ" : kAddedSubject);
    }
  }

  // As against れる for respect or ability, which moves no case.
  [[nodiscard]] bool is_true_passive() const {
    if (is_intransitive() && !is_in(VerbGroup::befalling)) return false;
    if (has(kAgentCase) || is_agent("ニ")) return true;
    const bool is_honoured = std::ranges::any_of(form_.prefixes, [](const Token& prefix) {
      return is_one_of(prefix.lemma, "お", "ご", "御");
    });
    if (is_honoured || is_in(VerbGroup::befalling)) return false;
    // Only られる can mean ability, and with an object and no agent it mostly does.
    const bool may_be_ability =
        std::ranges::count(form_.rest, "られる", &Token::lemma) > 0 && !is_in(VerbGroup::giving);
    return !may_be_ability || (!has("ヲ") && !has("ガ２"));
  }

  // Who is made to act has に beside an object, and mostly を without one.
  void undo_causative() {
    move("ガ", kAddedSubject);
    const bool object_acts =
        is_intransitive() ||
        (!is_agent("ニ") && (kind_of("ヲ") == Kind::animate || form_.takes_light_verb));
    if (has("ヲ") && object_acts) {
      move("ヲ", "ガ");
    } else if (is_agent("ニ")) {
      move("ニ", "ガ");
    }
  }

  void lower_subjects() {
    move("ガ", "ヲ");
    move("ガ２", "ガ");
  }

  // 窓が開けてある, 本が読みやすい, 彼は英語が理解できる.
  [[nodiscard]] bool shows_object_as_subject() const {
    if (voice() == "Active" || has("ヲ") || is_intransitive()) return false;
    return voice() == "Resultative" || has("ガ２") || kind_of("ガ") == Kind::thing;
  }

  void choose_surface_cases() {
    move(kAddedSubject, voice() == "CausativePassive" ? "ニ" : "ガ");
    // A particle that the text shows has the last word.
    if (voice() == "Active" || voice() == "CausativePassive" || shown_by("ガ") == "ガ") return;
    if (voice() == "Passive") {
      choose_passive_cases();
    } else if (voice() == "Causative") {
      const bool takes_ni = has("ヲ") || shown_by("ガ") == "ニ";
      move("ガ", takes_ni && shown_by("ガ") != "ヲ" ? "ニ" : "ヲ");
    } else if (voice() == "Receptive") {
      move("ガ", "ニ");
    } else if (shown_by("ヲ") == "ガ" || (voice() == "Resultative" && shown_by("ヲ") != "ヲ")) {
      move("ヲ", "ガ");
      move("ガ", "ガ２");
    }
  }

  void choose_passive_cases() {
    const bool object_stays = !has("ヲ") || shown_by("ヲ") == "ヲ" || shown_by("ニ") == "ガ";
    if (!object_stays) {
      move("ヲ", "ガ");
    } else if (has("ニ") && shown_by("ニ") != "ニ" && !is_intransitive()) {
      move("ニ", "ガ");
    } else if (shown_by("ガ") != "ニ" && !has(kAddedSubject)) {
      return;
    }
    move("ガ", has("ニ") && !moves_.contains("ニ") ? kAgentCase : "ニ");
  }

  // The endings of these two voices also follow nouns, as in 学生であり得る.
  [[nodiscard]] std::string_view voice() const {
    if (!is_one_of(form_.voice, "Potential", "Tough")) return form_.voice;
    const bool is_verb = form_.content->pos == "動詞" || form_.takes_light_verb;
    return is_verb && !form_.has_copula() ? form_.voice : "Active";
  }

  [[nodiscard]] bool is_in(VerbGroup group) const {
    return form_.lists->cues.is_in(group, form_.stem);
  }
  [[nodiscard]] bool is_intransitive() const {
    return is_in(VerbGroup::intransitive) || is_in(VerbGroup::befalling) ||
           (text_.classes != nullptr && text_.classes->item(form_.stem, "動詞") == "Intransitive");
  }

  [[nodiscard]] const Arc* find(std::string_view case_name) const {
    const auto found = std::ranges::find(arguments_, case_name, &Arc::type);
    return found == arguments_.end() ? nullptr : &*found;
  }
  [[nodiscard]] bool has(std::string_view case_name) const { return find(case_name) != nullptr; }

  // The case that the filler's particle shows, if it depends on the predicate.
  [[nodiscard]] std::string_view shown_by(std::string_view case_name) const {
    const Arc* argument = find(case_name);
    if (argument == nullptr || argument->is_exophoric() ||
        text_.document.phrases[argument->target].head != argument->source) {
      return "";
    }
    return frames::shown_case(text_.forms[argument->target]);
  }

  [[nodiscard]] Kind kind_of(std::string_view case_name) const {
    const Arc* argument = find(case_name);
    if (argument == nullptr) return Kind::unknown;
    if (argument->is_exophoric()) {
      const bool is_person = is_one_of(argument->referent, "著者", "読者") ||
                             argument->referent.starts_with("不特定:人");
      return is_person ? Kind::animate : Kind::thing;
    }
    const PhraseForm& noun = text_.forms[argument->target];
    if (!noun.is_nominal()) return Kind::thing;
    Kind kind = Kind::unknown;
    // A word of several categories, such as 会社, acts if any of them can.
    for_each_piece(text_.classes != nullptr ? text_.classes->categories(noun) : "", ";",
                   [&](std::string_view category) {
                     if (kind != Kind::animate) kind = kind_of_category(category);
                   });
    if (kind != Kind::unknown) return kind;
    if (is_one_of(noun.content->sub_pos, "人名", "組織名")) return Kind::animate;
    return is_one_of(noun.content->sub_pos, "地名", "時相名詞", "数詞") ? Kind::place_or_time
                                                                        : kind;
  }

  // Whether the filler is who acts, and no goal, place or time.
  [[nodiscard]] bool is_agent(std::string_view case_name) const {
    if (!has(case_name)) return false;
    const Kind kind = kind_of(case_name);
    if (kind == Kind::unknown) return !is_in(VerbGroup::placing);
    return kind == Kind::animate || is_in(VerbGroup::acted_by_things) ||
           is_in(VerbGroup::befalling);
  }

  void move(std::string_view from, std::string_view to) { moves_[from] = to; }

  bool apply(Arc& argument) const {
    const auto found = moves_.find(argument.type);
    if (found != moves_.end()) argument.type = found->second;
    return found != moves_.end();
  }

  const VoicedText& text_;
  std::span<Arc> arguments_;
  const PhraseForm& form_;
  std::map<std::string_view, std::string_view> moves_;
};

void convert(const VoicedText& text, std::span<Arc> relations, void (Clause::*conversion)()) {
  while (!relations.empty()) {
    const std::size_t size = relations_of(relations, relations.front().source).size();
    Clause clause(text, relations.first(size));
    (clause.*conversion)();
    relations = relations.subspan(size);
  }
}

}  // namespace

bool has_base_form_cases(std::string_view format) { return is_one_of(format, "naist", "cabocha"); }

void to_base_form_cases(const VoicedText& text, std::span<Arc> relations) {
  convert(text, relations, &Clause::to_base_form);
}

void to_surface_cases(const VoicedText& text, std::span<Arc> relations) {
  convert(text, relations, &Clause::to_surface);
}

}  // namespace kumiko::japanese
