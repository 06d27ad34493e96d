// The paper's model, and a constraint that it lacks: a case of a predicate has one filler at most.

include "paper.pml";

factor oneFiller: if isPred(p): |a: role(p,a,r)| <= 1;
