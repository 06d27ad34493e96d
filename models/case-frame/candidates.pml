// What may fill a case (section 4.1). The other files read only `direct`, `antecedent` and
// `inWindow`, so a model with other candidates can replace these rules by name.

// The predicate's own sentence and the ten before it. Facts reach 100 phrases at most.
define window: sentencesBack(d) if d in 0..10;
define window: inWindow(p,x,d)
  if isPred(p) & mainSentence(p,n) & sentencesBack(d) & m == n - d & mainSentence(x,m)
   & x != p & abs(p - x) <= 100 & sentence(p,i) & sentence(x,j) & j <= i;

// No dependent of p shows the case r.
define open(p,r) if isPred(p) & !shownRole(p,_,r);

// A dependent that shows its case has that one. With は or も, or as the head of a relative clause,
// it may have any open case.
define directCandidates: direct(p,a,r) if shownRole(p,a,r);
define directCandidates: direct(p,a,r)
  if dependent(p,a,_) & !shownRole(p,a,_) & !shownOblique(p,a,_) & open(p,r);

// An entity is the nouns that head a bunsetsu and corefer, named by the first of them.
define entities: entity(a,e) if nominal(a) & !inCompound(a) & mention(a,e);

// One that has no dependency with the predicate may be its omitted argument. Its nearest earlier
// mention stands for it, or else the nearest later one.
define attached(p,e) if dependent(p,a,_) & mention(a,e);
define reach(p,e,a,p - a) if inWindow(p,a,_) & a < p & entity(a,e) & !attached(p,e);
define reach(p,e,a,a - p + 100) if inWindow(p,a,_) & a > p & entity(a,e) & !attached(p,e);
define zeroCandidates: antecedent(p,a,e)
  if reach(p,e,a,k) & !(exists b, j: reach(p,e,b,j) & j < k);

define zeroCandidates: omitted(p,a,r) if antecedent(p,a,_) & open(p,r);

domain directCandidates: role(p,a,r) if direct(p,a,r);
domain zeroCandidates: role(p,a,r) if omitted(p,a,r);

factor oneFiller: if isPred(p): |a: role(p,a,r)| <= 1;
factor oneCase: for Int p, Int a if antecedent(p,a,_) || dependent(p,a,_): |r: role(p,a,r)| <= 1;
