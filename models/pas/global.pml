// The variant of the paper's global model that does best on development data.
// paper.pml has table 3, and includes the local formulas.

include "one-filler.pml";
