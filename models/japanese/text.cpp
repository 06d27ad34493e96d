#include "models/japanese/text.h"

#include "corpus_io/juman.h"
#include "corpus_io/juman_affixes.h"
#include "models/japanese/voices.h"

namespace kumiko::japanese {
namespace {

bool is_noun(const Token& token) {
  return is_one_of(token.pos, "名詞", "未定義語") || token.sub_pos == "名詞形態指示詞";
}

bool is_noun_suffix(const Token& token) {
  return token.pos == "接尾辞" && token.sub_pos.starts_with("名詞性");
}

// The first independent word, or the last of a run of nouns. Phrase::head_token follows a parser's
// marks where a file has them, and a model must read parsed text as it read the corpus.
std::size_t content_position(std::span<const Token> tokens) {
  auto word = std::ranges::find_if(tokens, is_content_word, &Token::pos);
  if (word == tokens.end()) word = std::ranges::find(tokens, "記号", &Token::sub_pos);
  if (word == tokens.end()) return 0;
  while (is_noun(*word) && word + 1 != tokens.end() && is_noun(word[1]) &&
         word[1].sub_pos != "形式名詞") {
    ++word;
  }
  return word - tokens.begin();
}

std::string last_particles(std::span<const Token> rest) {
  std::string particles;
  for (const Token& token : rest) {
    if (token.pos == "助詞") {
      particles += token.lemma;
    } else if (token.pos != "特殊") {
      particles.clear();
    }
  }
  return particles.empty() ? std::string(kNone) : particles;
}

PhraseForm form_of(std::span<const Token> tokens, const WordLists& lists) {
  const std::size_t content = content_position(tokens);
  PhraseForm form{.content = &tokens[content], .prefixes = tokens.first(content), .lists = &lists};
  form.stem = form.content->sub_pos == "数詞" ? "0" : form.content->lemma;
  form.noun_suffix = affixes_of(*form.content).suffix;
  form.rest = tokens.subspan(content + 1);
  for (; !form.rest.empty(); form.rest = form.rest.subspan(1)) {
    if (is_continuation(form.rest.front())) continue;
    if (!is_noun_suffix(form.rest.front())) break;
    form.noun_suffix = form.rest.front().lemma;
  }
  form.stem += form.noun_suffix;
  form.takes_light_verb = form.has_noun() && !form.rest.empty() &&
                          form.rest.front().pos == "動詞" &&
                          lists.cues.is_in(VerbGroup::light, form.rest.front().lemma);
  if (form.takes_light_verb) form.stem += "する";
  form.particle = last_particles(form.rest);
  form.voice = lists.voices.of(form);
  return form;
}

}  // namespace

bool PhraseForm::has_noun() const {
  // KWDLC makes the 者 of 利用者 a base phrase of its own.
  return is_noun(*content) || (is_noun_suffix(*content) && !lists->is_of_first_release) ||
         content->sub_pos == "記号" || !noun_suffix.empty();
}

bool PhraseForm::has_mark(std::string_view sub_pos) const {
  return std::ranges::find(rest, sub_pos, &Token::sub_pos) != rest.end();
}

bool PhraseForm::has_copula() const {
  // The でした of 読みませんでした only gives the tense.
  return std::ranges::any_of(rest, [&](const Token& token) {
    return token.pos == "判定詞" && ((&token - 1)->lemma != "ぬ" || lists->is_of_first_release);
  });
}

const Token& PhraseForm::last_word() const {
  const Token* last = content;
  for (const Token& token : rest) {
    if (token.pos != "特殊") last = &token;
  }
  return *last;
}

const Token& PhraseForm::word_before(const Token& token) const {
  const Token* word = &token - 1;
  while (word != content && is_one_of(word->pos, "助詞", "特殊")) --word;
  return *word;
}

std::string_view PhraseForm::content_pos() const {
  return content->sub_pos == "*" ? content->pos : content->sub_pos;
}

std::string PhraseForm::stem_and_voice() const {
  return voice == "Active" ? stem : (stem + ':').append(voice);
}

std::vector<PhraseForm> phrase_forms(const Document& document) {
  return phrase_forms(document, shipped_word_lists());
}

std::vector<PhraseForm> phrase_forms(const Document& document, const WordLists& lists) {
  std::vector<PhraseForm> forms;
  forms.reserve(document.phrases.size());
  for (const Phrase& phrase : document.phrases) {
    forms.push_back(form_of(document.tokens_in(phrase.tokens), lists));
  }
  for (const NamedEntity& entity : document.named_entities) {
    for (const Token& token : document.tokens_in(entity.tokens)) {
      forms[token.phrase].named_entity = entity.category;
    }
  }
  return forms;
}

}  // namespace kumiko::japanese
