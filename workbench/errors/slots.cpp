#include "workbench/errors/slots.h"

#include <fmt/ranges.h>
#include <unicase.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iterator>
#include <memory>
#include <set>
#include <sstream>
#include <utility>

namespace kumiko {
namespace {

// Widths and letter cases count alike, as they do in report/page/page.js.
std::string folded_text(const std::string& text) {
  std::size_t size = 0;
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> bytes(
      u8_tolower(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), nullptr,
                 UNINORM_NFKC, nullptr, &size),
      std::free);
  return bytes ? std::string(bytes.get(), bytes.get() + size) : text;
}

bool is_ascii_word_byte(char byte) { return std::isalnum(static_cast<unsigned char>(byte)) != 0; }

// A space stands only where letters or digits would run together.
std::string searchable_text(const PageDocument::Line& line) {
  std::string text;
  for (const auto& [number, word] : line.words) {
    const std::string spelt = folded_text(word);
    if (!text.empty() && is_ascii_word_byte(text.back()) && is_ascii_word_byte(spelt[0])) {
      text += ' ';
    }
    text += spelt;
  }
  return text;
}

// The gold ones, then the system's, then the baseline's.
std::vector<const Mark*> scored_marks(const PageDocument& document) {
  std::vector<const Mark*> marks;
  for (const Mark& mark : document.gold) marks.push_back(&mark);
  for (std::size_t row = document.rows.size(); row-- > 0;) {
    for (const Mark& mark : document.rows[row].marks) {
      if (mark.verdict != Mark::Verdict::unscored) marks.push_back(&mark);
    }
  }
  return marks;
}

void refuse_unknown_value(const Page& page, std::string_view name, const std::string& value,
                          std::string Mark::*field) {
  constexpr std::size_t kMostNamed = 30;
  if (value.empty()) return;
  std::set<std::string> known;
  for (const PageDocument& document : page.documents) {
    for (const Mark* mark : scored_marks(document)) known.insert(mark->*field);
  }
  if (known.contains(value)) return;
  known.erase("");
  const auto end =
      std::next(known.begin(), std::min(std::ssize(known), std::ptrdiff_t{kMostNamed}));
  throw UsageError(fmt::format(
      "{}: nothing here has '{}'{}{}{}", option(name), value, known.empty() ? "" : "; there are ",
      fmt::join(known.begin(), end, ", "), end == known.end() ? "" : " and more"));
}

// By sentence.
std::vector<bool> find_terms(const PageDocument& document, const WordIndex& index,
                             const std::vector<std::string>& terms) {
  if (terms.empty()) return std::vector(document.sentences.size(), true);
  std::vector<std::string> texts;
  for (const PageDocument::Line& line : document.sentences) {
    texts.push_back(searchable_text(line) + '\n' + folded_text(line.id));
  }
  for (const Mark* mark : scored_marks(document)) {
    texts[index.sentence_of(mark->from)] += '\n' + folded_text(index.own_text(*mark));
  }
  std::vector<bool> found;
  found.reserve(texts.size());
  for (const std::string& text : texts) {
    found.push_back(std::ranges::all_of(
        terms, [&](const std::string& term) { return text.find(term) != std::string::npos; }));
  }
  return found;
}

bool is_shown(const PageDocument& document, const std::string& slot, Shown show) {
  const bool is_wrong = std::ranges::binary_search(document.rows.back().faults, slot);
  const bool was_wrong = std::ranges::binary_search(document.rows.front().faults, slot);
  if (show == Shown::errors) return is_wrong;
  return is_wrong != was_wrong && is_wrong == (show == Shown::broken);
}

}  // namespace

WordIndex::WordIndex(const PageDocument& document) : lines_(document.sentences) {
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    if (!lines_[i].words.empty()) starts_[lines_[i].words.begin()->first] = i;
  }
}

std::size_t WordIndex::sentence_of(std::optional<int> word) const {
  const auto after = starts_.upper_bound(word.value_or(0));
  return after == starts_.begin() ? 0 : std::prev(after)->second;
}

std::string WordIndex::word(int number) const {
  const std::map<int, std::string>& words = lines_[sentence_of(number)].words;
  return words.contains(number) ? words.at(number) : "";
}

std::string WordIndex::own_text(const Mark& mark) const {
  if (!mark.is_arc()) return mark.from ? "" : mark.text;
  return mark.to ? word(*mark.to) : mark.referent + mark.referent_number;
}

std::vector<Slot> slots_of(const Page& page, const SlotFilter& filter) {
  refuse_unknown_value(page, "label", filter.label, &Mark::label);
  refuse_unknown_value(page, "kind", filter.kind, &Mark::kind);
  std::istringstream find(folded_text(filter.find));
  const std::vector<std::string> terms(std::istream_iterator<std::string>(find), {});
  std::vector<Slot> slots;
  for (std::size_t at = 0; at < page.documents.size(); ++at) {
    const PageDocument& document = page.documents[at];
    const WordIndex index(document);
    const std::vector<bool> has_terms = find_terms(document, index, terms);
    std::vector<const Mark*> marks = scored_marks(document);
    std::ranges::stable_sort(marks, {}, &Mark::from);
    std::map<std::string_view, const Mark*> first_marks;
    for (const Mark* mark : marks) {
      const Mark*& first = first_marks.try_emplace(mark->slot, mark).first->second;
      const std::size_t sentence = index.sentence_of(mark->from);
      const bool passes = (filter.label.empty() || mark->label == filter.label) &&
                          (filter.kind.empty() || mark->kind == filter.kind) && has_terms[sentence];
      // A slot that has been taken has no first mark any more.
      if (!passes || first == nullptr) continue;
      slots.push_back({at, sentence, std::exchange(first, nullptr),
                       is_shown(document, mark->slot, filter.show)});
    }
  }
  return slots;
}

}  // namespace kumiko
