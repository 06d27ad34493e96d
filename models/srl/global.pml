// The local formulas, and PropBank's rules for a whole proposition.

include "local.pml";

// Only predicates have arguments, and a token has one role for each.
factor needsPredicate: role(p,a,r) => isPred(p);
factor oneRole: if path(p,a,_): |r: role(p,a,r)| <= 1;

// A numbered role occurs once.
factor uniqueCore: if mayBePred(p) & core(r): |a: role(p,a,r)| <= 1;

// R-ARG0 refers to an ARG0, and C-ARG1 continues an earlier ARG1.
factor reference:    if refersTo(r,base):  role(p,a,r) => exists b: role(p,b,base);
factor continuation: if continues(r,base): role(p,a,r) => exists b: role(p,b,base) & b < a;
