// What the candidate is, and how well that suits the predicate.

features nouns for role(p,a,r) if site(p,a,site) {
  site, category(a), r;
  site, contentPos(a), ne(a), r;
  stem(a), r;
  lastCharacter(a), r;
}
features pairs for role(p,a,r) if site(p,a,site) {
  stem(p), voice(p), category(a), r;
  pos(p), voice(p), category(a), r;
  stem(p), stem(a), r;
  stem(p), stem(a);
  category(p), category(a), r if pos(p,"判定詞");
  site, r if mention(a,mention(p));
}
features pairs for role(p,a,r) if zero(p,a,_) {
  r if field(a,field(p));
  category(a), functionWord(p), r;
  category(a), lastForm(p), r;
  category(a), category(b), r if head(b,p) & particle(b,"が");
}

// Counted from the training data.
features preference for role(p,a,r) if site(p,a,site) {
  site, r times categoryAffinity(p,goiCate(a),r) / 2;
  site, min(fillerCount(p,a,r),3), r;
  category(a), r times personalRate(p,r) if a >= 0;
  site, other, r if fillerCount(p,a,other,_) & other != r;
}
features frameFit for role(p,a,r) { site(p,a), r times log(fillerFit(p,0,r,a)) / 2; }

// The corpora label cases as they surface. Mapped back, all voices of a verb share their weights.
define baseCase(Active,r,r) if vacant(_,r);
define baseCase([Passive, Potential, Resultative, Tough],"ガ","ヲ");
define baseCase([Passive, Causative, Receptive],"ニ","ガ");
define baseCase([Causative, Potential, Receptive],"ヲ","ヲ");
define baseCase(Potential,"ガ２","ガ");
define baseSlot(p,r,stem(p),baseCase(voice(p),r)) if isPred(p);
features baseFrame for role(p,a,r) if site(p,a,_) & baseSlot(p,r,verb,base) {
  verb, base;
  verb, category(a), base;
  verb, stem(a), base;
}
