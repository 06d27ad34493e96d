// Facts about the dependency tree.

#include "models/japanese/facts.h"

namespace kumiko::japanese {
namespace {

// Longer paths are too rare to learn from.
constexpr int kMaxSteps = 6;

// The head of a phrase, or none for a root.
int head_of(const Scene& scene, int i) {
  const Phrase& phrase = scene.document.phrases[i];
  const auto has_head = [](const Phrase& other) { return other.head != kNoIndex; };
  if (!has_head(phrase) && i + 1 < scene.sentence_of(i).end &&
      std::ranges::none_of(scene.document.phrases, has_head)) {
    scene.document.refuse(scene.document.sentences[phrase.sentence].line,
                          "this document has no dependencies, and the model needs them; parse the "
                          "text first, with KNP or KWJA");
  }
  return phrase.head;
}

// Fills a fact name(p, a, label), where label(scene, p, a, text) appends to the text.
template <class Label>
FactFunction pair_label(Label label) {
  return [label](const Scene& scene, AtomWriter& out) {
    std::string text;
    for (const int p : scene.predicates) {
      const IndexRange others = scene.neighbours(p);
      for (int a = others.begin; a < others.end; ++a) {
        if (a == p) continue;
        text.clear();
        label(scene, p, a, text);
        out.add(At{p}, At{a}, text);
      }
    }
  };
}

void dependency_label(const Scene& scene, int p, int a, std::string& text) {
  if (head_of(scene, a) == p) {
    text.append("↑").append(scene.document.phrases[a].dependency);
  } else if (head_of(scene, p) == a) {
    text.append("↓").append(scene.document.phrases[p].dependency);
  } else {
    text = kNone;
  }
}

// A phrase and its heads, nearest first.
struct Ancestors {
  Ancestors(const Scene& scene, int phrase) {
    for (; phrase != kNoIndex && size <= kMaxSteps; phrase = head_of(scene, phrase)) {
      phrases[size++] = phrase;
    }
  }

  std::array<int, kMaxSteps + 1> phrases{};
  int size = 0;
};

// From a up to the first head that it shares with p, and down to p.
template <bool kWithLinks>
void path_label(const Scene& scene, int p, int a, std::string& text) {
  const auto step = [&](std::string_view arrow, int dependent) {
    text += arrow;
    const std::string_view link = scene.document.phrases[dependent].dependency;
    if (kWithLinks && link != "D") text += link;
  };
  const Ancestors from(scene, a);
  const Ancestors to(scene, p);
  for (int up = 0; up < from.size; ++up) {
    for (int down = 0; down < to.size; ++down) {
      if (from.phrases[up] != to.phrases[down]) continue;
      for (int i = 0; i < up; ++i) step("↑", from.phrases[i]);
      for (int i = down; i-- > 0;) step("↓", to.phrases[i]);
      return;
    }
  }
  text = "Far";
}

void predicates(const Scene& scene, AtomWriter& out) {
  for (const int p : scene.predicates) out.add(At{p});
}

void head(const Scene& scene, int i, AtomWriter& out) {
  if (const int h = head_of(scene, i); h != kNoIndex) out.add(At{i}, At{h});
}

std::string_view link(const Scene& scene, int i) {
  return head_of(scene, i) == kNoIndex ? "Root" : scene.document.phrases[i].dependency;
}

bool is_in_compound(const Scene& scene, int i) {
  const int bunsetsu = scene.document.phrases[i].bunsetsu;
  return bunsetsu != kNoIndex && i + 1 < scene.document.bunsetsu[bunsetsu].phrases.end;
}

bool is_attributive(const Token& token) {
  const std::string_view form = token.conjugation_form;
  return form.ends_with("基本形") || form.ends_with("タ形") || form.ends_with("連体形");
}

// What joins the phrase to its head: the kind of clause, or the word that marks it.
std::string clause_link(const Scene& scene, int i) {
  const int h = head_of(scene, i);
  if (h == kNoIndex) return "Main";
  if (is_in_compound(scene, i)) return "Compound";
  const PhraseForm& form = scene.forms[i];
  if (form.particle != kNone) return form.particle;
  const Token& last = form.last_word();
  const PhraseForm& parent = scene.forms[h];
  if (is_attributive(last) && parent.has_noun()) {
    // ため, とき and こと are conjunctions in all but their part of speech.
    const bool is_formal = is_one_of(parent.content->sub_pos, "形式名詞", "副詞的名詞");
    return is_formal ? std::string(parent.content->lemma) : "Relative";
  }
  const std::string_view inflection = last.conjugation_form;
  if (inflection.ends_with("テ形")) return "Te";
  if (inflection.ends_with("条件形")) return "Conditional";
  if (inflection.ends_with("タリ形")) return "Tari";
  if (inflection.ends_with("連用形")) return "Continuative";
  return std::string(kNone);
}

// The last phrase of its coordination or apposition, which bears the particle for them all.
void last_conjunct(const Scene& scene, int i, AtomWriter& out) {
  int last = i;
  for (int steps = 0; steps < kPairReach && is_one_of(link(scene, last), "P", "A"); ++steps) {
    last = head_of(scene, last);
  }
  out.add(At{i}, At{last});
}

}  // namespace

std::vector<Fact> syntax_facts() {
  return {
      {"isPred", "Int",
       "It has a verb, an adjective or a copula; with `--given isPred`, it is annotated as a "
       "predicate",
       "isPred(3)", predicates},
      {"dep", "Int Int Link",
       "For a predicate p and each other phrase a of its sentence: ↑ and the link if a depends on "
       "p, ↓ and the link if p depends on a, or None",
       R"(dep(3, 0, "↑D"))", pair_label(dependency_label)},
      {"path", "Int Int Path",
       "For the same pairs, the way from a to p, with ↑ for a step to a head; Far past six steps "
       "up or down",
       R"(path(1, 0, "↑↓"))", pair_label(path_label<false>)},
      {"linkPath", "Int Int LinkPath", "`path` with the links other than D spelt out",
       R"(linkPath(1, 0, "↑↓P"))", pair_label(path_label<true>)},
      {"head", "Int Int", "The first phrase depends on the second", "head(0, 3)",
       each_phrase(head)},
      {"link", "Int LinkType",
       "How it depends on its head: D, P (coordination), I (partial coordination), A (apposition) "
       "or Root",
       R"(link(0, "D"))", phrase_value(link)},
      {"inCompound", "Int", "It is not the last phrase of its bunsetsu", "inCompound(0)",
       phrase_test(is_in_compound)},
      {"clauseLink", "Int ClauseLink",
       "What joins it to its head: Main, Compound, Relative, Te, Continuative, Conditional, Tari, "
       "a particle, a formal noun such as ため, or None",
       R"(clauseLink(1, "Te"))", phrase_value(clause_link)},
      {"lastConjunct", "Int Int", "The last phrase of its coordination or apposition, or itself",
       "lastConjunct(0, 2)", each_phrase(last_conjunct)},
  };
}

}  // namespace kumiko::japanese
