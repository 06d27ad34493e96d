#pragma once

#include "corpus_io/document_builder.h"

namespace kumiko {

// Fills Document::named_entities from the tags of base phrases or, in a sentence where they have
// none, from those of morphemes.
void read_knp_names(Document& document, const DocumentBuilder& builder);

}  // namespace kumiko
