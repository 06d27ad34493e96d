#include "corpus_io/document_builder.h"

#include <algorithm>
#include <string>

#include "base/input_file.h"

namespace kumiko {
namespace {

// Some searches within a sentence take time in the square of its length.
constexpr int kMaxSentenceTokens = 10'000;

}  // namespace

DocumentBuilder::DocumentBuilder(Document& document)
    : document_(document), rest_(document.text), line_(document.first_line - 1) {
  const std::size_t lines = count_line_feeds(rest_);
  document.tokens.reserve(std::min(lines, rest_.size() / 32));
  const std::size_t phrases = document.tokens.capacity() / 3;
  document.phrases.reserve(phrases);
  phrase_lines_.reserve(phrases);
}

bool DocumentBuilder::next_line(std::string_view& line) {
  if (rest_.empty()) return false;
  line = take_line(rest_);
  ++line_;
  if (line.find('\r') != std::string_view::npos) {
    refuse("this line holds a carriage return; save the file with LF or CRLF line ends");
  }
  return true;
}

void DocumentBuilder::refuse(std::string_view message) const { document_.refuse(line_, message); }

void DocumentBuilder::begin_sentence(std::string_view id) {
  const auto empty_range = [](const auto& units) {
    return IndexRange{static_cast<int>(units.size()), static_cast<int>(units.size())};
  };
  if (id.empty()) id = document_.keep(std::to_string(document_.sentences.size() + 1));
  document_.sentences.push_back({.id = id,
                                 .bunsetsu = empty_range(document_.bunsetsu),
                                 .phrases = empty_range(document_.phrases),
                                 .tokens = empty_range(document_.tokens),
                                 .line = line_});
  in_sentence_ = true;
}

void DocumentBuilder::add_bunsetsu(int head, std::string_view dependency) {
  if (!in_sentence_) begin_sentence();
  Sentence& sentence = document_.sentences.back();
  ++sentence.bunsetsu.end;
  document_.bunsetsu.push_back({{sentence.phrases.end, sentence.phrases.end}, head, dependency});
  bunsetsu_lines_.push_back(line_);
}

void DocumentBuilder::add_phrase(int head, std::string_view dependency, std::string_view tags) {
  if (!in_sentence_) begin_sentence();
  Sentence& sentence = document_.sentences.back();
  ++sentence.phrases.end;
  const bool in_bunsetsu = sentence.bunsetsu.size() > 0;
  if (in_bunsetsu) ++document_.bunsetsu.back().phrases.end;
  document_.phrases.push_back({.tokens = {sentence.tokens.end, sentence.tokens.end},
                               .head_token = sentence.tokens.end,
                               .sentence = static_cast<int>(document_.sentences.size()) - 1,
                               .bunsetsu = in_bunsetsu ? sentence.bunsetsu.end - 1 : kNoIndex,
                               .head = head,
                               .dependency = dependency,
                               .tags = tags});
  phrase_lines_.push_back(line_);
}

void DocumentBuilder::add_token(const Token& token) {
  IndexRange& tokens = document_.sentences.back().tokens;
  if (tokens.size() == kMaxSentenceTokens) {
    refuse("this sentence has more than " + std::to_string(kMaxSentenceTokens) +
           " tokens; is the text cut into sentences?");
  }
  ++tokens.end;
  ++document_.phrases.back().tokens.end;
  document_.tokens.emplace_back(token).phrase = static_cast<int>(document_.phrases.size()) - 1;
}

void DocumentBuilder::end_sentence() {
  if (!in_sentence_) begin_sentence();
  in_sentence_ = false;
  const Sentence& sentence = document_.sentences.back();
  for (int at = sentence.bunsetsu.begin; at < sentence.bunsetsu.end; ++at) {
    if (document_.bunsetsu[at].phrases.size() > 0) continue;
    document_.refuse(bunsetsu_lines_[at], "this bunsetsu has no morphemes");
  }
  for (int at = sentence.phrases.begin; at < sentence.phrases.end; ++at) {
    if (document_.phrases[at].tokens.size() > 0) continue;
    document_.refuse(phrase_lines_[at], "this base phrase has no morphemes");
  }
  resolve_heads(document_.bunsetsu, sentence.bunsetsu, bunsetsu_lines_);
  resolve_heads(document_.phrases, sentence.phrases, phrase_lines_);
}

// The published corpora have a few impossible heads, so these cannot be errors.
template <class Unit>
void DocumentBuilder::resolve_heads(std::vector<Unit>& units, IndexRange range,
                                    std::span<const std::size_t> lines) {
  for (int at = range.begin; at < range.end; ++at) {
    int& head = units[at].head;
    if (head < kNoIndex || head >= range.size()) {
      document_.warn(lines[at],
                     "the head on this line lies outside the sentence; it is read as a root");
      head = kNoIndex;
    }
    if (head != kNoIndex) head += range.begin;
  }
  // Each walk stops where an earlier one passed, so the check is linear.
  reached_from_.assign(range.size(), kNoIndex);
  for (int start = range.begin; start < range.end; ++start) {
    int at = start;
    for (; at != kNoIndex && reached_from_[at - range.begin] == kNoIndex; at = units[at].head) {
      reached_from_[at - range.begin] = start;
    }
    if (at != kNoIndex && reached_from_[at - range.begin] == start) {
      document_.warn(lines[at],
                     "the heads from this line on lead back to it; it is read as a root");
      units[at].head = kNoIndex;
    }
  }
}

int nearest_mention(const Document& document, int predicate, std::span<const int> mentions) {
  const Phrase& phrase = document.phrases[predicate];
  const IndexRange sentence = document.sentences[phrase.sentence].phrases;
  const auto first = std::ranges::lower_bound(mentions, sentence.begin);
  for (auto at = first; at != mentions.end() && *at < sentence.end; ++at) {
    if (*at == phrase.head || document.phrases[*at].head == predicate) return *at;
  }
  const auto own = std::ranges::lower_bound(mentions, predicate);
  const auto later = std::ranges::upper_bound(mentions, predicate);
  if (own != first) return *(own - 1);
  if (later != mentions.end() && (*later < sentence.end || own == mentions.begin())) return *later;
  return own == mentions.begin() ? predicate : *(own - 1);
}

}  // namespace kumiko
