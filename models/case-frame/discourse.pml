// What the text says of an omitted argument (section 5). Each case has its own weights.

// The 85 categories of table 4: Itopic, and seven for each of the twelve places. The entity is
// mentioned there (IP-self), or is the overt (IP-ga-ov) or omitted (IP-ga-om) case s of a predicate
// there. Either its particle shows that, or the predicate's analysis does, once that is made.
define topical(p,e) if inWindow(p,x,0) & topic(x) & entity(x,e);
define mentionedAt(p,e,l) if place(p,x,l) & entity(x,e);
define shownAt(p,e,l,s) if place(p,q,l) & shownRole(q,b,s) & mention(b,e);
define overtAt(p,e,l,s,q,b) if decidedBefore(p,q,l) & direct(q,b,s) & open(q,s) & mention(b,e);
define omittedAt(p,e,l,s,q,b) if decidedBefore(p,q,l) & antecedent(q,b,e) & open(q,s);

features location for role(p,a,r) if omitted(p,a,r) & antecedent(p,a,e) {
  topicWeight: r if topical(p,e);
  selfWeight: mentionedAt(p,e), r;
  overtWeight: l, s, r if shownAt(p,e,l,s);
}
factor location: if omitted(p,a,r) & antecedent(p,a,e) & overtAt(p,e,l,s,_,_) & !shownAt(p,e,l,s)
  add [role(p,a,r) & exists q, b: overtAt(p,e,l,s,q,b) & role(q,b,s)] * overtWeight(l,s,r);
factor location: if omitted(p,a,r) & antecedent(p,a,e) & omittedAt(p,e,l,s,_,_)
  add [role(p,a,r) & exists q, b: omittedAt(p,e,l,s,q,b) & role(q,b,s)] * omittedWeight(l,s,r);

features salience for role(p,a,r) if omitted(p,a,r) {
  salienceWeight: r if salience(mainSentence(p),antecedent(p,a)) >= 1;
}

// Whether the case is filled at all. The likelihood favours precision, so the paper adjusts this
// feature for F afterwards. `--tune zeroBias` moves all cases together.
features assigned for role(p,a,r) if omitted(p,a,r) { assignedWeight: r;  zeroBias: if true; }
