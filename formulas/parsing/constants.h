#pragma once

#include "formulas/parsing/reading.h"

namespace kumiko::pml {

// Puts the value of each `const` wherever a factor or a rule names it. The last `const` of a name
// counts. A statement whose constants cannot be replaced is reported and emptied.
void replace_constants(Reading& reading, Diagnostics& errors);

}  // namespace kumiko::pml
