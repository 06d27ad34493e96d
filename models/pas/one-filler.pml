// A hard constraint that the paper lacks: a case of a predicate has one filler at most.

include "one-label.pml";

factor oneFiller: if isPred(p): |a: role(p,a,r)| <= 1;
