// Zero anaphora in the text: where the candidate stands, and how prominent it is.

features paths for role(p,a,r) if inner(p,a) {
  linkPath(p,a), r;
  linkPath(p,a), mark(a), r;
  linkPath(p,a), mark(a);
  mark(a), bins(1,2,4,8,p-a), r;
  path(p,a), mark(a), clauseLink(p), r;
  path(p,a), mark(a), lastForm(p), r;
  path(p,a), mark(a), markers(p), r;
  path(p,a), pos(p), clauseLink(p), r;
  path(p,a), mark(a), clauseLink(head(a)), r;
  path(p,a), mark(a), stem(head(a)), r;
  linkPath(p,a), mark(a), clauseLink(head(p)), r;
  path(p,a), stem(head(p)), r;
  path(p,a), markers(q), r if head(q,a);
}

// The part that it plays where it stands.
features hosts for role(p,a,r) { site(p,a), mark(a), r; }
features hosts for role(p,a,r) if zero(p,a,site) & mark(a,mark) {
  site, mark;
  mark, category(a), r;
  mark, pos(p), voice(p), r;
  site, mark, clauseLink(head(a)), r;
  mark, stem(head(a)), r;
  mark, pos(head(a)), voice(head(a)), pos(p), r;
  mark, clauseLink(p), r if main(p,head(a));
  site, mark, r if agentive(a);
  site, mark, r if comma(a);
  mark, r if quoted(a);
  mark, register(p), r;
  mark, clauseLink(p), ownTopic(p), r if !inner(p,a);
}

// Its rank among its rivals.
define subjectBefore(p,b) if inWindow(p,b,_) & subject(b) & b < p;
define subjectsBetween(p,a,min(2, |b: subjectBefore(p,b) & a < b|)) if antecedent(p,a,_);
define agentsBetween(p,a,min(2, |b: antecedent(p,b,_) & agentive(b) & a < b & b < p|))
  if antecedent(p,a,_) & agentive(a);
define subjectsBefore(a,min(2, |b: mainSentence(b,n) & b < a & subject(b)|))
  if entity(a,_) & mainSentence(a,n);
features rank for role(p,a,r) if zero(p,a,site) {
  site, mark(a), subjectsBetween(p,a), r;
  site, mark(a), subjectsBetween(p,a);
  site, agentsBetween(p,a), r;
  mark(a), min(mainSentence(a),1), subjectsBefore(a), r;
  site, mark(a), r if mainSentence(a,0);
  site, clauseLink(p), r if sameAs(lastTopic(p),antecedent(p,a));
}

// All mentions of its entity, also in the case-frame model's places. A long text mentions an entity
// very often, so these rules first pick the mentions near p.
define placedAs(p,e,l,j) if place(p,b,l) & entity(b,e) & mark(b,j);
define mentionsNear(p,e,b) if inWindow(p,b,_) & sameAs(b,e);
define mentionedLater(p,e,j) if seen(p,b) & b > p & sameAs(b,e) & mark(b,j);
define sameWord(p,q) if inWindow(p,q,_) & stem(p) == stem(q);
define withSameWord(p,e,j) if sameWord(p,q) & head(b,q) & sameAs(b,e) & mark(b,j);
features mentions for role(p,a,r) if antecedent(p,a,e) {
  place, mark, r if placedAs(p,e,place,mark);
  place, case, r if shownAt(p,e,place,case);
  zero(p,a), min(3, |b: mentionsNear(p,e,b)|), r;
  zero(p,a), bins(0,1,2,3,4,6,2 * salience(mainSentence(p),e)), r;
  withSameWord(p,e), r;
  mentionedLater(p,e), r;
}
