#include "corpus_io/text/text_reader.h"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "base/error.h"
#include "corpus_io/fields.h"
#include "corpus_io/text/characters.h"
#include "corpus_io/text/sentences.h"

namespace kumiko::text {
namespace {

// docs/plain-text.md states the same figures. Few omitted arguments stand further back, and a model
// takes longer for each sentence of a long document than of a short one.
constexpr std::size_t kSentencesInPart = 20;
constexpr std::size_t kBytesInPart = 4000;
constexpr std::size_t kSentencesOfContext = 3;
// A given parse cannot be cut, so it may have longer sentences than plain text, up to this.
constexpr std::size_t kLongestGivenSentence = 4 * kLongestSentence;

bool begins_conllu(std::string_view line) {
  if (line.starts_with("1\t")) return std::ranges::count(line, '\t') >= 9;
  return skip(line, "# ") &&
         is_one_of(take_word(line), "text", "sent_id", "newdoc", "newpar", "generator",
                   "global.columns") &&
         (line.empty() || contains(line, "="));
}

}  // namespace

TextReader::TextReader(InputFile file, bool each_line, std::size_t documents_before)
    : file_(std::move(file)), each_line_(each_line), document_(documents_before) {
  fill_buffer();
  std::string_view start = buffer_;
  start.remove_prefix(std::min(start.find_first_not_of("\r\n"), start.size()));
  const std::string_view first_line = take_line(start);
  is_conllu_ = begins_conllu(first_line);
  if (first_line.starts_with("# S-ID:")) {
    throw InputError({file_.name(), 1},
                     "this text is parsed already; `kumiko infer` takes KNP files");
  }
}

std::optional<Part> TextReader::next() {
  Part part{.file = file_.name(), .sentences = std::exchange(carried_, {})};
  part.context = part.sentences.empty() ? 0 : part.sentences.size() - 1;
  std::size_t bytes = 0;
  while (true) {
    std::optional<Sentence> sentence = next_sentence();
    part.document = document_;
    if (!sentence) {
      part.ends_document = true;
      if (!part.sentences.empty()) return part;
      if (is_at_end_) return std::nullopt;
      part.ends_document = false;
      continue;
    }
    if (part.sentences.size() - part.context == kSentencesInPart || bytes > kBytesInPart) {
      const auto kept = std::min<std::ptrdiff_t>(kSentencesOfContext, std::ssize(part.sentences));
      carried_.assign(part.sentences.end() - kept, part.sentences.end());
      carried_.push_back(std::move(*sentence));
      return part;
    }
    bytes += sentence->text.size();
    part.sentences.push_back(std::move(*sentence));
  }
}

std::optional<Sentence> TextReader::next_sentence() {
  std::optional<Sentence> sentence = is_conllu_ ? next_of_conllu() : next_of_plain_text();
  if (!sentence) {
    sentences_ = 0;
    return sentence;
  }
  if (sentences_ == 0) ++document_;
  sentence->number = ++sentences_;
  return sentence;
}

std::optional<Sentence> TextReader::next_of_plain_text() {
  if (line_.empty()) {
    if (std::exchange(line_is_open_, false) || !next_line()) return std::nullopt;
    if (is_white(line_)) {
      offset_ += count_code_points(std::exchange(line_, {}));
      return std::nullopt;
    }
    line_is_open_ = each_line_;
  }
  Sentence sentence{.text = std::string(line_.substr(0, length_of_sentence(line_))),
                    .line = line_number_,
                    .offset = offset_};
  line_.remove_prefix(sentence.text.size());
  offset_ += count_code_points(sentence.text);
  return sentence;
}

std::optional<Sentence> TextReader::next_of_conllu() {
  if (std::exchange(line_is_open_, false)) {
    offset_ = 0;
    return std::nullopt;
  }
  Sentence sentence{.offset = offset_};
  while (next_line()) {
    const std::string_view line = trim_end(line_);
    if (line.empty() && !sentence.given.empty()) break;
    if (line.starts_with("# newdoc") && sentence.given.empty()) {
      offset_ = 0;
      return std::nullopt;
    }
    if (line.empty() || line.starts_with('#')) continue;
    if (sentence.given.empty()) sentence.line = line_number_;
    add_given_word(line, sentence);
  }
  if (sentence.given.empty()) return std::nullopt;
  for (const GivenWord& word : sentence.given) {
    if (word.head < std::ssize(sentence.given)) continue;
    throw InputError({file_.name(), sentence.line},
                     "a head in this sentence lies outside it; is the sentence cut short?");
  }
  sentence.text.resize(sentence.given.back().end);
  offset_ += count_code_points(sentence.text);
  line_is_open_ = each_line_;
  return sentence;
}

void TextReader::add_given_word(std::string_view line, Sentence& sentence) const {
  const auto refuse = [&](const std::string& message) {
    throw InputError({file_.name(), line_number_}, message);
  };
  std::array<std::string_view, 10> cells;
  for (std::string_view& cell : cells) cell = take_until(line, '\t');
  const auto [id, form, lemma, pos, own_pos, features, head, relation, graph, notes] = cells;
  if (relation.empty() || form.empty()) {
    refuse("expected a word of CoNLL-U, with a tab between each two columns");
  }
  // Such ids are those of several words together, or of a word that is not written.
  if (id.find_first_of("-.") != std::string_view::npos) return;
  if (to_number(id) != std::ssize(sentence.given) + 1) {
    refuse(fmt::format("this word has id '{}' where {} is due; a word or a blank line is missing",
                       id, sentence.given.size() + 1));
  }
  const int number = head == "_" ? 0 : to_number(head).value_or(-1);
  if (number < 0) refuse(fmt::format("the head '{}' is not a word's id, 0 or _", head));
  // Not every parser notes SpaceAfter=No, so a space is believed only between Latin words.
  const auto is_ascii = [](char byte) { return byte > ' ' && byte <= '~'; };
  if (sentence.text.ends_with(' ') && !is_ascii(form.front())) sentence.text.pop_back();
  sentence.text += form;
  sentence.given.push_back({sentence.text.size(), number - 1});
  if (is_ascii(form.back()) && !contains(notes, "SpaceAfter=No")) sentence.text += ' ';
  if (count_code_points(sentence.text) > kLongestGivenSentence) {
    refuse(fmt::format("this sentence has more than {} characters; is the text cut into sentences?",
                       kLongestGivenSentence));
  }
}

bool TextReader::fill_buffer() {
  buffer_.clear();
  unread_ = 0;
  while (buffer_.empty() && !is_at_end_) is_at_end_ = !file_.append_lines(buffer_);
  return !buffer_.empty();
}

// A carriage return ends a line too, with or without a line feed.
bool TextReader::next_line() {
  if (!is_conllu_) offset_ += line_end_;
  line_end_ = 0;
  if (unread_ == buffer_.size() && !fill_buffer()) return false;
  const std::string_view rest = std::string_view(buffer_).substr(unread_);
  line_ = {rest.begin(),
           std::ranges::find_if(rest, [](char byte) { return byte == '\n' || byte == '\r'; })};
  const std::string_view after = rest.substr(line_.size());
  line_end_ = std::min<std::size_t>(after.size(), after.starts_with("\r\n") ? 2 : 1);
  unread_ += line_.size() + line_end_;
  ++line_number_;
  return true;
}

}  // namespace kumiko::text
