#pragma once

#include <string>

#include "corpus_io/formats.h"

// The KNP format: the Kyoto corpora in both layouts, and the output of knp -tab and KWJA.

namespace kumiko {

void parse_knp(Document& document);
void write_knp(const Document& document, const Analysis& analysis, std::string& out);

}  // namespace kumiko
