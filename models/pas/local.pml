// The paper's local model: each formula has one hidden atom, so each atom is decided alone.
//
// The paper lists its observed predicates (table 2) but not their combinations, which were chosen
// here on development data. `voice` is an addition: the corpora that we read label the subject of a
// passive ガ, where the paper's corpus goes by the base form. So is `goiMatchCase`, which says
// which case `goiMatch` found. Formulas of one kind share a name, for `--without`.

include "candidates.pml";

// ---- Is the phrase an argument?

factor words:      if word(a,w) add [isArg(a)] * argWord(w);
factor words:      if stem(a,s) add [isArg(a)] * argStem(s);
factor words:      if kana(a,y) add [isArg(a)] * argKana(y);
factor tags:       if pos(a,t) & particle(a,k) add [isArg(a)] * argPos(t,k);
factor tags:       if dpos(a,t) & particle(a,k) add [isArg(a)] * argDpos(t,k);
factor entities:   if ne(a,n) & particle(a,k) add [isArg(a)] * argNe(n,k);
factor categories: if goiCate(a,g) add [isArg(a)] * argCate(g);
factor kinds:      if numeric(a) add [isArg(a)] * argNumeric();
factor kinds:      if definite(a) add [isArg(a)] * argDefinite();
factor kinds:      if demonstrative(a) add [isArg(a)] * argDemonstrative();

// ---- Which case does it fill?

include "cases.pml";

// ---- Is it an argument of this predicate? As in the paper, these are the same features.

factor syntax:    if dep(p,a,d) add [hasRole(p,a)] * hasDep(d);
factor syntax:    if path(p,a,l) add [hasRole(p,a)] * hasPath(l);
factor particles: if dep(p,a,d) & particle(a,k) add [hasRole(p,a)] * hasDepPart(d,k);
factor particles: if path(p,a,l) & particle(a,k) add [hasRole(p,a)] * hasPathPart(l,k);
factor particles: if path(p,a,l) & particle(a,k) & particle(p,j)
                  add [hasRole(p,a)] * hasParts(l,k,j);
factor distance:  if dep(p,a,d) & particle(a,k)
                  add [hasRole(p,a)] * hasGap(d,k,bins(1,2,3,5,8,p-a));
factor voice:     if dep(p,a,d) & particle(a,k) & voice(p,v) add [hasRole(p,a)] * hasVoice(d,k,v);
factor voice:     if path(p,a,l) & voice(p,v) add [hasRole(p,a)] * hasPathVoice(l,v);

factor tags: if path(p,a,l) & dpos(a,t) add [hasRole(p,a)] * hasArgTag(l,t);
factor tags: if dep(p,a,d) & dpos(a,t) & particle(a,k) add [hasRole(p,a)] * hasArgTagPart(d,t,k);
factor tags: if path(p,a,l) & dpos(p,u) add [hasRole(p,a)] * hasPredTag(l,u);
factor tags: if path(p,a,l) & pos(p,u) & particle(a,k) add [hasRole(p,a)] * hasPredPos(l,u,k);
factor tags: if path(p,a,l) & dpos(p,u) & particle(a,k) add [hasRole(p,a)] * hasPredTagPart(l,u,k);
factor tags: if dep(p,a,d) & pos(p,u) & dpos(a,t) add [hasRole(p,a)] * hasTags(d,u,t);

factor words: if dep(p,a,d) & stem(p,s) & voice(p,v) add [hasRole(p,a)] * hasPred(d,s,v);
factor words: if dep(p,a,d) & stem(p,s) & particle(a,k) add [hasRole(p,a)] * hasPredPart(d,s,k);
factor words: if dep(p,a,d) & word(p,w) add [hasRole(p,a)] * hasPredWord(d,w);
factor words: if dep(p,a,d) & stem(a,s) add [hasRole(p,a)] * hasArg(d,s);
factor words: if dep(p,a,d) & kana(a,y) & particle(a,k) add [hasRole(p,a)] * hasArgKana(d,y,k);
factor words: if dep(p,a,_) & stem(p,s) & stem(a,t) add [hasRole(p,a)] * hasStems(s,t);

factor entities:   if ne(a,n) & isPred(p) & path(p,a,l) add [hasRole(p,a)] * hasNe(n,l);
factor categories: if dep(p,a,d) & goiCate(a,g) & particle(a,k) add [hasRole(p,a)] * hasCate(d,g,k);
factor categories: if dep(p,a,_) & goiCate(a,g) & stem(p,s) add [hasRole(p,a)] * hasPredCate(g,s);
factor selection:  if dep(p,a,d) & goiMatch(p,a) add [hasRole(p,a)] * hasMatch(d);
factor selection:  if dep(p,a,d) & goiMatchCase(p,a,c) add [hasRole(p,a)] * hasMatchCase(d,c);
factor kinds:      if dep(p,a,d) & numeric(a) & particle(a,k) add [hasRole(p,a)] * hasNumeric(d,k);
factor kinds:      if dep(p,a,d) & definite(a) add [hasRole(p,a)] * hasDefinite(d);
factor kinds:      if dep(p,a,d) & demonstrative(a) add [hasRole(p,a)] * hasDemonstrative(d);

factor context: if dep(p,a,d) & particle(a,k) & otherParticle(p,a,j)
                add [hasRole(p,a)] * hasOthers(d,k,j);
factor context: if path(p,a,l) & particle(a,k) & otherHeadTag(p,a,u)
                add [hasRole(p,a)] * hasTaken(l,k,u);
factor context: if path(p,a,l) & particle(a,k) & dep(p,_,"↓P") add [hasRole(p,a)] * hasCoord(l,k);
factor context: if dep(p,a,d) & particle(a,k) & topicsBetween(p,a,n)
                add [hasRole(p,a)] * hasTopics(d,k,min(n,2));
