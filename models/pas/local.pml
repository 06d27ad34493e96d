// The paper's local model: each formula has one hidden atom, so each atom is decided alone.
//
// The paper lists its observed predicates (table 2) but not their combinations, which were chosen
// here on development data. `voice` is an addition: the corpora that we read label the subject of a
// passive ガ, where the paper's corpus goes by the base form. So is `goiMatchCase`, which says
// which case `goiMatch` found. Formulas of one kind share a name, for `--without`.

include "candidates.pml";

// The particles of p's other dependents; the form of the other predicate that a depends on; and how
// many phrases with は lie between a and p.
define otherParticle(p,a,j) if dep(p,a,_) & dep(p,b,"↑D") & b != a & particle(b,j);
define otherHeadTag(p,a,u) if dep(p,a,_) & dep(q,a,"↑D") & q != p & dpos(q,u);
define topicsBetween(p,a,n) if dep(p,a,_) & n == |b: particle(b,"は") & a < b & b < p|;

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

// Where the phrase stands, and how it is marked.
factor syntax:    if dep(p,a,d) add [role(p,a,r)] * roleDep(d,r);
factor syntax:    if path(p,a,l) add [role(p,a,r)] * rolePath(l,r);
factor particles: if dep(p,a,d) & particle(a,k) add [role(p,a,r)] * roleDepPart(d,k,r);
factor particles: if path(p,a,l) & particle(a,k) add [role(p,a,r)] * rolePathPart(l,k,r);
factor particles: if path(p,a,l) & particle(a,k) & particle(p,j)
                  add [role(p,a,r)] * roleParts(l,k,j,r);
factor distance:  if dep(p,a,d) & particle(a,k)
                  add [role(p,a,r)] * roleGap(d,k,bins(1,2,3,5,8,p-a),r);
factor voice:     if dep(p,a,d) & particle(a,k) & voice(p,v) add [role(p,a,r)] * roleVoice(d,k,v,r);
factor voice:     if path(p,a,l) & voice(p,v) add [role(p,a,r)] * rolePathVoice(l,v,r);

// Parts of speech.
factor tags: if path(p,a,l) & dpos(a,t) add [role(p,a,r)] * roleArgTag(l,t,r);
factor tags: if dep(p,a,d) & dpos(a,t) & particle(a,k) add [role(p,a,r)] * roleArgTagPart(d,t,k,r);
factor tags: if path(p,a,l) & dpos(p,u) add [role(p,a,r)] * rolePredTag(l,u,r);
factor tags: if path(p,a,l) & pos(p,u) & particle(a,k) add [role(p,a,r)] * rolePredPos(l,u,k,r);
factor tags: if path(p,a,l) & dpos(p,u) & particle(a,k)
             add [role(p,a,r)] * rolePredTagPart(l,u,k,r);
factor tags: if dep(p,a,d) & pos(p,u) & dpos(a,t) add [role(p,a,r)] * roleTags(d,u,t,r);

// The words themselves.
factor words: if dep(p,a,d) & stem(p,s) & voice(p,v) add [role(p,a,r)] * rolePred(d,s,v,r);
factor words: if dep(p,a,d) & stem(p,s) & particle(a,k) add [role(p,a,r)] * rolePredPart(d,s,k,r);
factor words: if dep(p,a,d) & word(p,w) add [role(p,a,r)] * rolePredWord(d,w,r);
factor words: if dep(p,a,d) & stem(a,s) add [role(p,a,r)] * roleArg(d,s,r);
factor words: if dep(p,a,d) & kana(a,y) & particle(a,k) add [role(p,a,r)] * roleArgKana(d,y,k,r);
factor words: if dep(p,a,_) & stem(p,s) & stem(a,t) add [role(p,a,r)] * roleStems(s,t,r);

// What kind of thing the phrase names. The first formula is the paper's equation 4.
factor entities:   if ne(a,n) & isPred(p) & path(p,a,l) add [role(p,a,r)] * roleNe(n,l,r);
factor categories: if dep(p,a,d) & goiCate(a,g) & particle(a,k)
                   add [role(p,a,r)] * roleCate(d,g,k,r);
factor categories: if dep(p,a,_) & goiCate(a,g) & stem(p,s) add [role(p,a,r)] * rolePredCate(g,s,r);
factor selection:  if dep(p,a,d) & goiMatch(p,a) add [role(p,a,r)] * roleMatch(d,r);
factor selection:  if dep(p,a,d) & goiMatchCase(p,a,c) add [role(p,a,r)] * roleMatchCase(d,c,r);
factor kinds:      if dep(p,a,d) & numeric(a) & particle(a,k)
                   add [role(p,a,r)] * roleNumeric(d,k,r);
factor kinds:      if dep(p,a,d) & definite(a) add [role(p,a,r)] * roleDefinite(d,r);
factor kinds:      if dep(p,a,d) & demonstrative(a) add [role(p,a,r)] * roleDemonstrative(d,r);

// The rest of the sentence.
factor context: if dep(p,a,d) & particle(a,k) & otherParticle(p,a,j)
                add [role(p,a,r)] * roleOthers(d,k,j,r);
factor context: if path(p,a,l) & particle(a,k) & otherHeadTag(p,a,u)
                add [role(p,a,r)] * roleTaken(l,k,u,r);
factor context: if path(p,a,l) & particle(a,k) & dep(p,_,"↓P") add [role(p,a,r)] * roleCoord(l,k,r);
factor context: if dep(p,a,d) & particle(a,k) & topicsBetween(p,a,n)
                add [role(p,a,r)] * roleTopics(d,k,min(n,2),r);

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
