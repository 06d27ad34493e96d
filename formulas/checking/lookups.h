#pragma once

#include <span>

#include "formulas/compile.h"
#include "formulas/parsing/reading.h"

namespace kumiko::pml {

// A lookup is a predicate that is used as a function, or a function on text. This replaces each
// with a variable that is named after it, and adds the atom or equation that binds the variable:
//
//   if p(i) add [h(i)] * w(stem(i))   becomes   if p(i) & stem(i,v) add [h(i)] * w(v)
//   if !(stem(i) == A)                becomes   if !(exists v: stem(i,v) & v == A)
//
// A statement that would grow past the limit is reported and emptied.
void replace_lookups(Reading& reading, const Sources& sources,
                     std::span<const SuppliedPredicate> supplied, Diagnostics& errors);

}  // namespace kumiko::pml
