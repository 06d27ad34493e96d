#pragma once

#include <optional>
#include <string_view>

#include "corpus_io/document_builder.h"
#include "corpus_io/formats.h"

// The lines that KNP, the Kyoto corpus, the NAIST Text Corpus and CaboCha have in common.

namespace kumiko {

[[nodiscard]] LineRole kyoto_line_role(std::string_view line);

// A line that opens a bunsetsu or a base phrase: "+ 2D <tags>", "* 0 2D", or a bare "+".
struct UnitLine {
  char mark;
  std::optional<int> own_index;  // Only in the older layout.
  int head = kNoIndex;
  std::string_view dependency = "D";
  std::string_view rest;  // A view into the line even when empty.
};
[[nodiscard]] std::optional<UnitLine> parse_unit_line(std::string_view line);

// Reads a document's lines, and leaves to the format what its units and morphemes mean.
class KyotoLineReader {
 public:
  explicit KyotoLineReader(Document& document) : document_(document), builder_(document) {}
  virtual ~KyotoLineReader() = default;

  void read_lines();

 protected:
  virtual void read_unit(const UnitLine& unit) = 0;
  // Returns false if the line is not a morpheme.
  virtual bool read_morpheme(std::string_view line) = 0;
  // What a morpheme line looks like, for a message.
  [[nodiscard]] virtual std::string_view morpheme_layout() const = 0;

  // Whether the current sentence has a bunsetsu yet.
  [[nodiscard]] bool in_bunsetsu() const;

  Document& document_;
  DocumentBuilder builder_;

 private:
  void read_header(std::string_view header);
  void end_sentence();
  void check_own_index(const UnitLine& unit) const;

  bool has_header_ = false;
};

}  // namespace kumiko
