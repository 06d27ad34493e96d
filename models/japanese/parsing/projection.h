#pragma once

// Moves labels from one analysis of a text to another, whose words and phrases may differ.

#include <span>

#include "corpus_io/text/text_reader.h"
#include "models/japanese/parsing/sentence_parse.h"

namespace kumiko::parsing {

// Training data that has a system's mistakes: the first `own_layers` layers of `system`, which are
// at least the words and tags, and the nearest that fits of the gold's further layers and
// relations. The two have the same sentences, and the result holds views into both.
[[nodiscard]] Document with_gold_above(std::size_t own_layers, const Document& system,
                                       const Document& gold);

// `parsed` with the heads that the sentences' given words suggest, marked as kProposed. The result
// holds views into it.
[[nodiscard]] Document with_proposed_heads(const Document& parsed,
                                           std::span<const text::Sentence> sentences);

}  // namespace kumiko::parsing
