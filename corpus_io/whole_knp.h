#pragma once

#include <span>
#include <string>

#include "corpus_io/document.h"

namespace kumiko {

// Appends the sentences from `first_sentence` on in KNP format, from the document's values alone.
// write_document() patches the file that a document came from instead. `relations` are in order of
// source. Conjugations are written by name, with the number 0.
void write_whole_knp(const Document& document, std::span<const Arc> relations,
                     std::size_t first_sentence, std::string& out);

}  // namespace kumiko
