// Both hard constraints: one case to a pair, and one filler to a case.

include "one-label.pml";
include "one-filler.pml";
