// What the text says of an omitted argument (section 5). Each case has its own weights.

// ---- The 85 categories of table 4: Itopic, and seven for each of the twelve places.

define topical(p,e) if inWindow(p,x,0) & topic(x) & entity(x,e);
factor location: if omitted(p,a,r) & antecedent(p,a,e) & topical(p,e)
  add [role(p,a,r)] * topicWeight(r);

// IP-self, B1 and the like: the entity is mentioned there.
define mentionedAt(p,e,l) if place(p,x,l) & entity(x,e);
factor location: if omitted(p,a,r) & antecedent(p,a,e) & mentionedAt(p,e,l)
  add [role(p,a,r)] * selfWeight(l,r);

// IP-ga-ov and the like: it is the overt case s of a predicate there. Either its particle shows
// that, or the predicate's analysis does, once that is made.
define shownAt(p,e,l,s) if place(p,q,l) & shownRole(q,b,s) & mention(b,e);
define overtAt(p,e,l,s,q,b) if decidedBefore(p,q,l) & direct(q,b,s) & open(q,s) & mention(b,e);
factor location: if omitted(p,a,r) & antecedent(p,a,e) & shownAt(p,e,l,s)
  add [role(p,a,r)] * overtWeight(l,s,r);
factor location: for Int p, Int a, Int e, Place l, Role s, Role r
  if omitted(p,a,r) & antecedent(p,a,e) & overtAt(p,e,l,s,_,_) & !shownAt(p,e,l,s)
  add [role(p,a,r) & exists q, b: overtAt(p,e,l,s,q,b) & role(q,b,s)] * overtWeight(l,s,r);

// IP-ga-om and the like: it is the omitted case s of a predicate there.
define omittedAt(p,e,l,s,q,b) if decidedBefore(p,q,l) & antecedent(q,b,e) & open(q,s);
factor location: for Int p, Int a, Int e, Place l, Role s, Role r
  if omitted(p,a,r) & antecedent(p,a,e) & omittedAt(p,e,l,s,_,_)
  add [role(p,a,r) & exists q, b: omittedAt(p,e,l,s,q,b) & role(q,b,s)] * omittedWeight(l,s,r);

// ---- Salience, and whether the case is filled at all.

factor salience: for Int p, Int a, Role r
  if omitted(p,a,r) & antecedent(p,a,e) & mainSentence(p,n) & salience(n,e,v) & v >= 1
  add [role(p,a,r)] * salienceWeight(r);

// The likelihood favours precision, so the paper adjusts this feature for F afterwards.
// `--tune zeroBias` moves all cases together.
factor assigned: if omitted(p,a,r) add [role(p,a,r)] * assignedWeight(r);
factor assigned: if omitted(p,a,r) add [role(p,a,r)] * zeroBias();
