// The paper's model, with "one case to a pair" as a hard constraint.

include "paper.pml";

without oneLabel;
factor oneLabel: if dep(p,a,_): |r: role(p,a,r)| <= 1;
