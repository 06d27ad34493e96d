// What the predicate says of a case: is it filled at all, and from which site? A case that stays
// empty scores 0, so these weights are also the decision to leave it so.

features slotBias for role(p,a,r) { site(p,a), r; }
features slotWords for role(p,a,r) if site(p,a,site) {
  site, stem(p), voice(p), r;
  site, stem(p), clauseLink(p), r;
  stem(p), markers(p), r;
  word(p), particle(p), r;
}
features slotKinds for role(p,a,r) if site(p,a,site) {
  site, voice(p), contentPos(p), r;
  site, verbClass(p), voice(p), r;
  site, lastCharacter(p), contentPos(p), r;
  site, category(p), pos(p), r;
  site, pos(p), mark(p), link(p), r;
}
features slotEndings for role(p,a,r) if site(p,a,site) {
  site, ending(p), r;
  site, functionWord(p), r;
  site, personal(p), lastForm(p), r;
  site, favour(p), modality(p), r;
}
features slotDependents for role(p,a,r) if site(p,a,site) {
  site, markers(p), voice(p), pos(p), r;
  site, mark(b), r if head(b,p) & b != a;
  site, particle(b), category(b), r times 0.5 if head(b,p);
  stem(b), particle(b), stem(p), r if child(p,b) & b != a;
}
features slotClause for role(p,a,r) if site(p,a,site) {
  site, category(modified(p)), r if modified(p) != a;
  site, clauseLink(p), pos(p), r;
  site, clauseLink(p), personal(p), r;
  site, stem(head(p)), r;
  site, pos(head(p)), lastForm(p), mark(p), r;
  site, min(mainSentence(p),2), ownTopic(p), r;
  site, personal(p), ownTopic(p), nounKind(lastTopic(p)), r;
}

// A verb that serves as a compound particle has no arguments, and its noun may be another's.
features compoundParticles for role(p,a,r) if site(p,a,site) {
  site, compoundParticle(p), clauseLink(p), r;
  site, w, r if markedBy(p,_,w);
}

// Whether the subject that the predicate has leaves room for a second one.
define ownSubject(p,b) if child(p,b) & subject(b);
features doubleSubjects for role(p,a,r) if site(p,a,site) & ownSubject(p,b) & b != a {
  site, category(b), particle(b), pos(p), r;
  site, relational(b), particle(b), r;
  site, stem(b), r;
  nounKind(a), nounKind(b), mark(a), r;
}

// How often training filled the case, and with what.
features slotRates for role(p,a,r) if site(p,a,site) {
  site, r times fillOdds(p,r);
  site, r times fillOdds(p,"ヲ") if vacant(p,"ヲ");
  site, bins(0,2,10,50,predicateCount(p)), pos(p), r;
}
define omissionOdds(p,r,log(u + 0.01) / 2) if slotOmission(p,0,r,u);
features frameRates for role(p,a,r) if site(p,a,site) {
  site, r times slotFill(p,0,r);
  site, r times omissionOdds(p,r);
}
