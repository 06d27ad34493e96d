// The paper's global model: the local formulas, and table 3 as it is printed.

include "local.pml";

// Hard constraints keep the three hidden predicates in agreement.
factor argHasPredicate: isArg(a) => exists p: hasRole(p,a);
factor pairHasCase:     hasRole(p,a) => exists r: role(p,a,r);
factor pairIsArg:       hasRole(p,a) => isArg(a);
factor caseHasPair:     role(p,a,r) => hasRole(p,a);

// Soft constraints. Breaking one costs its weight, which is learned.
weight oneLabelCost: Role x Role -> Double+;
weight depCaseCost:  Link x Role -> Double+;
weight pathCaseCost: Path x Role -> Double+;

factor oneLabel: if r1 != r2    add [role(p,a,r1) => !role(p,a,r2)] * oneLabelCost(r1,r2);
factor depCase:  if dep(p,a,d)  add [hasRole(p,a) => role(p,a,r)] * depCaseCost(d,r);
factor pathCase: if path(p,a,l) add [hasRole(p,a) => role(p,a,r)] * pathCaseCost(l,r);
