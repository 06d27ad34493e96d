#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "corpus_io/formats.h"

// CoNLL-2009, and CoNLL-U with or without propositions. Each token is a phrase. The analysis is a
// column of senses, then a column of roles for each predicate.

namespace kumiko {

enum class ConllDialect : std::uint8_t {
  conll2009,            // Gold columns, or the predicted ones where those are empty.
  conll2009_predicted,  // The other way round.
  conllu,               // Ten columns, then the sense. A sentence with a Y in the ninth is German.
  up_german,            // Eight columns, Y, then the sense.
};

[[nodiscard]] LineRole conll_line_role(std::string_view line);
void parse_conll(Document& document, ConllDialect dialect);
void write_conll(const Document& document, const Analysis& analysis, ConllDialect dialect,
                 std::string& out);

}  // namespace kumiko
