// Facts that sum up a phrase or its surroundings in one value, for use in conjunctions.

#include "base/text.h"
#include "models/japanese/facts.h"
#include "models/japanese/voices.h"

namespace kumiko::japanese {
namespace {

// The particles that tell most about which cases are still to be filled.
void markers(const Scene& scene, AtomWriter& out) {
  std::string text;
  for (const int p : scene.predicates) {
    text.clear();
    for (const CueWords::Marker& marker : scene.forms[p].lists->cues.markers()) {
      for (int a = scene.neighbours(p).begin; a < p; ++a) {
        if (scene.document.phrases[a].head != p || !marker.is_shown_by(scene.forms[a].particle))
          continue;
        text += marker.name;
        break;
      }
    }
    out.add(At{p}, text.empty() ? kNone : text);
  }
}

// A compound's last kanji is its head, and so a class for words that training has not seen.
std::string_view last_character(const PhraseForm& form) {
  const std::string_view word = form.noun_suffix.empty() ? form.content->lemma : form.noun_suffix;
  std::size_t start = word.empty() ? 0 : word.size() - 1;
  while (start > 0 && continues_character(word[start])) --start;
  const std::string_view last = word.substr(start);
  if (last >= "ァ" && last <= "ー") return "Katakana";
  return last < "ぁ" || last >= "！" ? "Other" : last;
}

std::string last_form(const PhraseForm& form) {
  const Token& last = form.last_word();
  std::string text(&last == form.content ? last.pos : last.lemma);
  return last.conjugation_form == "*" ? text : text.append(":").append(last.conjugation_form);
}

// A bracket that is left open ends with its sentence.
void quoted(const Scene& scene, AtomWriter& out) {
  int depth = 0;
  for (int i = scene.phrases.begin; i < scene.phrases.end; ++i) {
    if (i == scene.sentence_of(i).begin) depth = 0;
    const std::span<const Token> tokens = scene.document.tokens_of(i);
    depth += static_cast<int>(std::ranges::count(tokens, "括弧始", &Token::sub_pos));
    if (depth > 0) out.add(At{i});
    depth -= static_cast<int>(std::ranges::count(tokens, "括弧終", &Token::sub_pos));
    depth = std::max(depth, 0);
  }
}

}  // namespace

std::vector<Fact> context_facts() {
  return {
      {"markers", "Int Markers",
       "Which of は, も, が, を, に and と mark the dependents of the predicate p, or None",
       R"(markers(3, "はを"))", markers},
      {"contentPos", "Int ContentPos", "The fine part of speech of its content word",
       R"(contentPos(3, "サ変名詞"))", form_value(&PhraseForm::content_pos)},
      {"lastCharacter", "Int Character",
       "The last kanji or hiragana of its content word or noun suffix, or Katakana, or Other",
       R"(lastCharacter(0, "党"))", form_value(last_character)},
      {"lastForm", "Int LastForm",
       "Its last function word, or else its part of speech, with the inflected form",
       R"(lastForm(3, "ます:タ形"))", form_value(last_form)},
      {"quoted", "Int", "It is inside brackets or quotation marks", "quoted(2)", quoted},
  };
}

}  // namespace kumiko::japanese
