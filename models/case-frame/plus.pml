// The paper's model, with features that the paper does not have. They were chosen on the
// development split of KWDLC, where most omitted subjects are the author, the reader or nobody in
// particular, and the paper's features cannot tell those from the ones in the text.

include "model.pml";

training: l2 = 2, latent = sum;

// Is the argument in the text at all?
features predicateForm for role(p,a,r) if omitted(p,a,r) {
  stem(p), r;
  modality(p), r;
  honorific(p), r;
  functionWord(p), r;
  clauseLink(p), r;
  shownRole(p,_), r;
  voice(p), pos(p), r;
}
features omissionRate for role(p,a,r) if omitted(p,a,r) { r times log(slotOmission(p,0,r)); }

features nounKind for role(p,a,r) if omitted(p,a,r) {
  r times log(fillerFit(p,0,r,a));
  stem(a), r;
  dpos(a), r;
  ne(a), r;
  person(a), r;
  goiCate(a), r;
  honorific(p), goiCate(a), r;
  modality(p), goiCate(a), r;
  voice(p), pos(p), goiCate(a), r;
}

// Where and how is it mentioned?
define markedAt(p,entity(x),l,particle(x)) if place(p,x,l);
define anyEntity(e) if entity(_,e);
define timesNamed(e,min(4, |x: entity(x,e)|)) if anyEntity(e);
features mentions for role(p,a,r) if omitted(p,a,r) {
  place, particle, r if markedAt(p,antecedent(p,a),place,particle);
  r if mention(lastTopic(p),antecedent(p,a));
  timesNamed(antecedent(p,a)), r;
  bins(1,2,3,5,8,12,20,p-a), r;
  clauseLink(head(a)), particle(a), r;
}
features paths for role(p,a,r) if omitted(p,a,r) {
  linkPath(p,a), r;
  linkPath(p,a), particle(a), r;
  linkPath(p,a), clauseLink(p), r;
}

// What did the predicates nearby take?
features neighbours for role(p,a,r) if omitted(p,a,r) { near(p,q), r if isPred(q); }
factor neighbours: if omitted(p,a,r) & near(p,q,l) & decidedBefore(p,q,l)
  add [role(p,a,r) & exists b: role(q,b,r)] * byNeighbourFilled(l,r);
define possibleSubject(q,mention(b),b) if direct(q,b,"ガ") || omitted(q,b,"ガ");
factor neighbours: if omitted(p,a,r) & antecedent(p,a,e) & decidedBefore(p,q,IP) & clauseLink(p,k)
  add [role(p,a,r) & exists b: possibleSubject(q,e,b) & role(q,b,"ガ")] * bySharedSubject(k,r);

features dependents for role(p,a,r) if direct(p,a,r) {
  stem(a), r;
  dependent(p,a), goiCate(a), r;
  dependent(p,a), voice(p), pos(p), r;
}
