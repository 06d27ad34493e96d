// The joint model: all arguments of a document, decided together.

include "local.pml";
include "global.pml";
