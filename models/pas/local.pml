// The paper's local model: each formula has one hidden atom, so each atom is decided alone.
//
// The paper lists its observed predicates (table 2) but not their combinations, which were chosen
// here on development data. `voice` is an addition: the corpora that we read label the subject of a
// passive ガ, where the paper's corpus goes by the base form. So is `goiMatchCase`, which says
// which case `goiMatch` found. Formulas of one kind share a name, for `--without`.

include "candidates.pml";

// Is the phrase an argument?
features words for isArg(a)      { word(a);  stem(a);  kana(a); }
features tags for isArg(a)       { pos(a), particle(a);  dpos(a), particle(a); }
features entities for isArg(a)   { ne(a), particle(a); }
features categories for isArg(a) { goiCate(a); }
features kinds for isArg(a)      { if numeric(a);  if definite(a);  if demonstrative(a); }

// Which case does it fill?
include "cases.pml";

// Is it an argument of this predicate? As in the paper, these are the same features.
features syntax for hasRole(p,a) { hasDep: dep(p,a); }
features for hasRole(p,a) like role;
