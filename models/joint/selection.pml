// What the candidate is, and how well that suits the predicate.

features nouns for role(p,a,r) if site(p,a,site) {
  site, category(a), r;
  site, contentPos(a), ne(a), r;
  stem(a), r;
  site, lastCharacter(a), r;
}
features pairs for role(p,a,r) if site(p,a,site) {
  stem(p), stem(a), r;
  pos(p), voice(p), category(a), r;
  category(p), category(a), r if pos(p,"判定詞");
  site, r if mention(a,mention(p));
  site, nounKind(a), stem(p), r;
  site, nounKind(a), personal(p), lacksObject(p), r;
  site, nounKind(a), personal(p), mark(a), r;
  site, nounKind(a), voice(p), pos(p), lacksObject(p), r;
  site, nounKind(a), modality(p), r;
  site, nounKind(a), honorific(p), r;
  site, mark(a), lacksObject(p), usually(p,"ニ"), r;
  favour(p), nounKind(a), r;
}

// Counted from the training data, and taken from the case frames.
features preference for role(p,a,r) { site(p,a), r times log(exophorRate(p,a,r) + 0.02) / 2; }
features frameFit for role(p,a,r) { site(p,a), r times log(nounFit(p,r,a)) / 2; }

// The corpora label cases as they surface. Mapped back, all voices of a verb share their weights.
define baseCase([Passive, Potential, Resultative, Tough],"ガ","ヲ");
define baseCase([Passive, Causative, Receptive],"ニ","ガ");
define baseCase([Causative, Potential, Receptive],"ヲ","ヲ");
define baseCase(Potential,"ガ２","ガ");
features baseFrame for role(p,a,r) if site(p,a,_) & stem(p,verb) & nounKind(a,kind) {
  baseUse: verb, kind, r if voice(p,Active);
  baseUse: verb, kind, base if baseCase(voice(p),r,base);
}
