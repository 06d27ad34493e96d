// Zero anaphora in the text: where the candidate stands, and how prominent it is.

// Yoshikawa et al.'s paths, for any phrase of the predicate's sentence.
define topicBefore(p,b) if inWindow(p,b,0) & particle(b,"は") & b < p;
features syntax for role(p,a,r) if site(p,a,site) & path(p,a,path) {
  path, mark(a), r;
  path, mark(a), particle(p), r;
  path, mark(a), pos(p), r;
  path, mark(a), dpos(p), r;
  path, dpos(a), r;
  path, dpos(p), r;
  path, voice(p), r;
  path, ne(a), r;
  site, mark(a), voice(p), r;
  site, mark(a), dpos(a), r;
  site, mark(a), min(2, |b: topicBefore(p,b) & a < b|), r;
  site, mark(a), particle(b), r if child(p,b) & b != a;
  site, mark(a), stem(p), r;
}
features paths for role(p,a,r) if inner(p,a) {
  linkPath(p,a), r;
  linkPath(p,a), mark(a), r;
  linkPath(p,a), mark(a);
  linkPath(p,a), mark(a), clauseLink(head(p)), r;
  path(p,a), pos(p), clauseLink(p), r;
  path(p,a), markers(q), r if head(q,a);
}

// The part that it plays where it stands.
features hosts for role(p,a,r) if zero(p,a,site) & mark(a,mark) {
  site, mark, r;
  site, mark, bins(1,2,4,8,16,p-a), r;
  site, mark, mark(head(a)), r;
  site, mark, pos(a), contentPos(a), r;
  site, mark, r if comma(a);
  site, lastCharacter(a), ne(a), r;
  mark, category(a), r;
  mark, pos(p), voice(p), r;
  mark, stem(head(a)), r;
  mark, pos(head(a)), voice(head(a)), pos(p), r;
  mark, personal(head(a)), r;
  mark, register(p), r;
  mark, clauseLink(p), ownTopic(p), r if !inner(p,a);
}

// Its rank among its rivals.
define subjectBefore(p,b) if inWindow(p,b,_) & subject(b) & b < p;
define subjectsBefore(a,min(2, |b: mainSentence(b,n) & b < a & subject(b)|))
  if entity(a,_) & mainSentence(a,n);
features rank for role(p,a,r) if zero(p,a,site) {
  site, mark(a), min(2, |b: subjectBefore(p,b) & a < b|), r;
  mark(a), min(mainSentence(a),1), subjectsBefore(a), r;
  site, clauseLink(p), r if sameAs(lastTopic(p),antecedent(p,a));
}

// The other mentions of its entity.
features mentions for role(p,a,r) if zero(p,a,site) & antecedent(p,a,e) {
  site, min(3, |b: mentionNear(p,e,b)|), r;
  site, mark(b), min(inWindow(p,b),1), r if mentionNear(p,e,b) & b != a;
}
