// Case analysis: the predicate's dependents, and the noun that it modifies.

features children for role(p,a,r) if child(p,a) {
  particle(a), markers(p), r;
  particle(a), markers(p), pos(p), voice(p), r;
  mark(a), mark(b), bins(0,b-a), r if child(p,b) & b != a;
  mark(a), mark(b), bins(0,b-a), pos(p), r if child(p,b) & b != a;
  mark(a), link(a), r;
  mark(a), bins(1,2,4,8,p-a), r;
  mark(a), clauseLink(p), r;
  lastForm(a), contentPos(a), link(a), r;
  ending(a), pos(p), r;
  ending(a), pos(a);
  particle(a), ending(p), r;
  particle(a), r times fillOdds(p,r);
  particle(a), pos(p), dpos(p), r;
  particle(a), verbClass(p), markers(p), r;
  particle(a), lastForm(a), r if isPred(a);
  particle(a), mark(b), pos(b), r if head(b,a);
  particle(a), r if comma(a);
}
features childWords for role(p,a,r) if child(p,a) {
  particle(a), category(a), voice(p), pos(p), r;
  stem(a);
  particle(a), stem(a), r;
  particle(a), lastCharacter(a), r;
  particle(a), category(a), r;
  particle(a), contentPos(a), ne(a), r;
  particle(a), stem(p), voice(p), r;
  particle(a), category(a), stem(p), r;
  mark(a), relational(a), r;
  mark(a), nounKind(a), personal(p), lacksObject(p), markers(p), r;
  mark(a), stem(p), markers(p), r;
  mark(a), stem(a);
  mark(a), r times log(nounFit(p,"ガ",a)) / 2;
  mark(a), r times log(nounFit(p,"ヲ",a)) / 2;
  mark(a), r times fillOdds(p,"ヲ");
}

// The noun may fill any vacant case, or none, as with 理由 and 予定.
features heads for role(p,a,r) if modified(p,a) {
  stem(a);
  stem(a), r;
  lastCharacter(a), r;
  category(a), pos(p), markers(p), r;
  contentPos(a), pos(p), markers(p), r;
  lastForm(p), link(p), pos(a), r;
  stem(p), markers(p), r;
  word(p), r;
  contentPos(p), contentPos(a), r if inCompound(p);
  category(a), lastForm(p), r;
  category(a), r times fillOdds(p,r);
  category(a), r times personalRate(p,"ガ");
  mark(a), mark(b), r if child(p,b);
  nounKind(a), personal(p), lacksObject(p), markers(p), r;
  stem(a), pos(p), r;
  r times log(nounFit(p,"ガ",a)) / 2;
  r times log(nounFit(p,"ヲ",a)) / 2;
}
