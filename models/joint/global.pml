// Formulas that link two decisions. Each joins neighbours only, so a long document is a chain.

define candidate(p,a,e,k) if site(p,a,k) & sameAs(a,e);

// The pairs of cases that one entity often has in two clauses.
define related(r,r) if vacant(_,r);
define related("ガ",r) if vacant(_,r);
define related(r,"ガ") if vacant(_,r);

// ---- A clause shares an argument with the one that it is coordinated with or subordinate to.

define shared(p,a,k,q,b,j) if isPred(p) & above(p,q) & candidate(p,a,e,k) & candidate(q,b,e,j);
features sharing for role(p,a,r) & role(q,b,s) if shared(p,a,site1,q,b,site2) & related(r,s) {
  clauseLink(p), r, s;
  site1, site2, r, s;
  linkPath(p,q), r, s;
  voice(p), voice(q), pos(p), pos(q), r, s;
  stem(q), r, s;
}

// ---- A subject stays the same from one sentence to the next, and from one gap to the next.

define lastPredicate(n,max(p: isPred(p) & mainSentence(p,n) & !parenthetical(p), p))
  if mainSentence(_,n);
define sentenceBefore(q,p) if lastPredicate(n,q) & m == n - 1 & lastPredicate(m,p);
factor sameSubject: if sentenceBefore(q,p) & candidate(p,a,e,_) & candidate(q,b,e,_)
  add [role(p,a,"ガ") & role(q,b,"ガ")] * nextSentence(min(e,0));

define gapBefore(q,max(p: inWindow(q,p,_) & p < q & vacant(p,"ガ"), p)) if vacant(q,"ガ");
factor sameSubject: if gapBefore(q,p) & candidate(p,a,e,k) & candidate(q,b,e,j)
  add [role(p,a,"ガ") & role(q,b,"ガ")] * nextGap(k,j);

// ---- A predicate takes the same arguments as at its last use.

define sameWord(p,q) if inWindow(p,q,_) & isPred(q) & stem(p) == stem(q);
define lastUse(q,max(p: sameWord(q,p) & p < q, p)) if isPred(q);
factor samePredicate: if lastUse(q,p) & candidate(p,a,e,_) & candidate(q,b,e,_)
  add [role(p,a,r) & role(q,b,r)] * nextUse(r);

// ---- The author and the reader take opposite sides of one predicate.

factor speakers: if outside(p,x) & outside(p,y) & x != y & related("ガ",s) & s != "ガ"
  add [role(p,x,"ガ") & role(p,y,s)] * sides(x,y,s);
