#pragma once

#include <string_view>

#include "corpus_io/document.h"

namespace kumiko {

// Gives `token`, which holds IPADIC's or UniDic's conjugation and reading, JUMAN's tags instead.
// `pos` is the part of speech with its levels joined by "," or "-". The words stay as they are cut:
// 読ん and だ remain two. `previous` is the token before in the bunsetsu, if any, whose form may
// change: JUMAN's forms include endings that IPADIC cuts off.
void map_to_juman(std::string_view pos, Token& token, Token* previous, Document& document);

}  // namespace kumiko
