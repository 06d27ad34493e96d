#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_file.h"
#include "corpus_io/document.h"

namespace kumiko {

// One document's lines, not yet parsed. A file's pieces, joined, are the whole file.
struct DocumentPiece {
  std::string id;
  std::string file;
  std::size_t first_line = 1;
  std::string text;
};

// The layers that a model adds to a document, such as arguments and coreference. A writer puts each
// in place of the document's own relations of its types, and keeps the rest.
struct Analysis {
  struct Predicate {
    int phrase = kNoIndex;
    std::string_view sense;
  };
  struct Layer {
    std::string name;                // Of the hidden predicate that decided it.
    std::vector<std::string> types;  // Of relations. No two layers share one.
  };

  std::vector<Arc> relations;  // Of all layers, in any order of source.
  // For formats that mark predicates. The source of a relation is one even if it is not listed.
  std::vector<Predicate> predicates;
  std::vector<Layer> layers;  // With none, the relations replace all of the document's.
  // From a model that decides words, phrases, names or dependencies, in place of all the above: the
  // whole document with that layer. It holds views into the one that was analysed.
  std::shared_ptr<const Document> parse;

  // Null if no layer has relations of this type.
  [[nodiscard]] const Layer* layer_of(std::string_view type) const;
  // Whether the document's own relations of this type stay.
  [[nodiscard]] bool keeps(std::string_view type) const {
    return !layers.empty() && layer_of(type) == nullptr;
  }
};

enum class Language { japanese, any };

// A line of a file, as it bears on where documents begin.
struct LineRole {
  bool ends_sentence = false;
  // Set on a line that says which document its sentence is in. Empty for "the file's".
  std::optional<std::string_view> document;
  bool restarts = false;  // A new document begins even if the id stays the same.
};

struct DocumentFormat {
  std::string_view name;                     // For --format.
  std::vector<std::string_view> extensions;  // With the dot. The first is the usual one.
  Language language;                         // Picks the task of formulas that name none.
  bool sentences_stand_alone;                // Each sentence is a document.

  // These three are behind DocumentSplitter, parse_document() and write_document().
  LineRole (*role_of)(std::string_view line);
  void (*parse)(Document& document);
  void (*write)(const Document& document, const Analysis& analysis, std::string& out);

  // A longer document is cut between two sentences, for a job that needs no whole documents.
  std::size_t most_bytes = SIZE_MAX;
};

[[nodiscard]] std::span<const DocumentFormat> document_formats();
// Both give null if there is none. A last ".gz" is ignored.
[[nodiscard]] const DocumentFormat* find_document_format(std::string_view name);
[[nodiscard]] const DocumentFormat* document_format_of_path(std::string_view path);

// Cuts a file into documents, cheaply and in bounded memory, so that they can be parsed in
// parallel. A document that its lines do not name is called after the file.
class DocumentSplitter {
 public:
  DocumentSplitter(const DocumentFormat& format, InputFile& file) : format_(format), file_(file) {}

  // Nothing at the end of the file.
  [[nodiscard]] std::optional<DocumentPiece> next();

 private:
  DocumentPiece cut(std::size_t end, std::string id);

  const DocumentFormat& format_;
  InputFile& file_;
  std::string buffer_;
  std::size_t start_ = 0;  // Of the next piece in buffer_.
  std::size_t line_ = 1;
  std::size_t unnamed_ = 0;
};

// Safe to call from many threads. Throws InputError; lesser faults go to Document::warnings.
[[nodiscard]] Document parse_document(const DocumentFormat& format, DocumentPiece piece);

// Appends the text of `document`, which `format` parsed, with `analysis` in place of its own.
// All else stays byte for byte.
void write_document(const DocumentFormat& format, const Document& document,
                    const Analysis& analysis, std::string& out);

// All the documents of one file, on this thread.
[[nodiscard]] std::vector<Document> read_documents(const DocumentFormat& format,
                                                   const std::string& path,
                                                   std::string_view encoding = kUtf8);

}  // namespace kumiko
