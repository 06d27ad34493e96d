#pragma once

// Analysed plain text, for people and for programs.

#include <span>
#include <string>

#include "corpus_io/document.h"
#include "corpus_io/text/text_reader.h"

namespace kumiko {

struct AnalysedPart {
  const text::Part& part;
  const Document& parse;           // It has the part's sentences, context and all.
  std::span<const Arc> relations;  // In order of source.
};

// These leave out the part's context. An argument is a whole compound, such as 来客数が, where the
// model has chosen its last phrase. Offsets are as text::Sentence has them.
void append_text(const AnalysedPart& analysed, std::string& out);
void append_jsonl(const AnalysedPart& analysed, std::string& out);  // A line for each sentence.

}  // namespace kumiko
