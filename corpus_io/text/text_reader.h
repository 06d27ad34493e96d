#pragma once

// Cuts plain text, or the text of a CoNLL-U parse, into documents and sentences.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/input_file.h"

namespace kumiko::text {

// A word of somebody else's parse.
struct GivenWord {
  std::size_t end = 0;  // In bytes of its sentence.
  int head = -1;        // A word of that sentence, or -1.
};

struct Sentence {
  std::string text;
  std::size_t number = 0;  // In its document, from 1.
  std::size_t line = 0;
  // In code points from the start of the file. For CoNLL-U, from that of the document's text.
  std::size_t offset = 0;
  std::vector<GivenWord> given;
};

// Some sentences of one document. A long document has several parts, so that memory has a bound.
struct Part {
  std::string file;
  std::size_t document = 0;  // From 1, through all files.
  std::vector<Sentence> sentences;
  // So many sentences at the start belong to the part before. They are here to be referred to.
  std::size_t context = 0;
  bool ends_document = false;
};

// A file that begins as CoNLL-U does is read as that, and there `# newdoc` begins a document.
class TextReader {
 public:
  // In plain text, `each_line` is a document, or else a blank line ends one. `documents_before` is
  // the number of the last document in an earlier file. Throws InputError.
  TextReader(InputFile file, bool each_line, std::size_t documents_before = 0);

  // Nothing at the end of the file. Throws InputError.
  [[nodiscard]] std::optional<Part> next();

  [[nodiscard]] std::size_t documents() const { return document_; }

 private:
  // Nothing at the end of a document.
  std::optional<Sentence> next_sentence();
  std::optional<Sentence> next_of_plain_text();
  std::optional<Sentence> next_of_conllu();
  void add_given_word(std::string_view line, Sentence& sentence) const;
  bool fill_buffer();
  bool next_line();

  InputFile file_;
  bool each_line_;
  bool is_conllu_ = false;
  std::string buffer_;
  std::size_t unread_ = 0;  // In buffer_: the start of the next line.
  std::string_view line_;   // What is left of the present line.
  std::size_t line_number_ = 0;
  std::size_t offset_ = 0;    // Of line_.
  std::size_t line_end_ = 0;  // The length of the present line's LF or CRLF.
  bool is_at_end_ = false;
  bool line_is_open_ = false;  // Its sentences have begun a document that has not yet ended.

  std::size_t document_;
  std::size_t sentences_ = 0;      // In the present document so far.
  std::vector<Sentence> carried_;  // From the last part: its end, and the sentence that follows.
};

}  // namespace kumiko::text
