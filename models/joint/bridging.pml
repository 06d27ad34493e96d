// Adds bridging to `joint`: the anchor that a noun belongs to, as the roof does to the house.

include "model.pml";
include "noun-pairs.pml";

// ノ？ is never the answer, but listing it removes the input's.
type Bridge: "ノ", "ノ？";
predicate bridge: Int x Int x Bridge;
hidden: bridge;
layer: bridge;

define anchored(a) if nominal(a) || contentPos(a,"副詞");
define mayAnchor(a,b,k) if anchored(a) & tie(a,b,k)
  & (k == Dependent || (nominal(b) & (prominent(b) || k == Grandchild) & (!adverbial(b) || closeTie(a,b,_))));
define mayAnchor(a,x,Outside) if nominal(a) & exophor(x,_);
domain bridge(a,b,"ノ") if mayAnchor(a,b,_);

factor oneAnchor: if anchored(a): |b, t: bridge(a,b,t)| <= 1;

// Whether the noun wants an anchor at all, and where from.
features bridgeNoun for bridge(a,b,t) if mayAnchor(a,b,tie) {
  tie, modifiedBy(a), t;
  tie, stem(a), t;
  stem(a), t;
  stem(a), modifiedBy(a), t;
  tie, lastCharacter(a), t;
  tie, category(a), modifiedBy(a), t;
  tie, contentPos(a), ne(a), t;
  tie, mark(a), modifiedBy(a), t;
  tie, relational(a), modifiedBy(a), t;
  tie, link(a), pos(a), t;
  stem(a), nounKind(b), t;
  stem(a), category(b), t;
  stem(a), stem(b), t;
  category(a), category(b), t;
  tie, category(b), t;
  tie, category(a), category(b), t;
  tie, stem(a), modifiedBy(a), t;
}
features bridgeDependent for bridge(a,b,t) if mayAnchor(a,b,Dependent) & mark(b,mark) {
  mark, link(b), t;
  mark, stem(a), t;
  mark, stem(b), t;
  mark, lastCharacter(a), t;
  mark, lastCharacter(b), t;
  mark, category(a), category(b), t;
  mark, contentPos(a), contentPos(b), t;
  mark, stem(a), contentPos(b), t;
  mark, pos(b), lastForm(b), t;
  mark, pos(b), stem(a), t;
  mark, ne(a), ne(b), t;
  mark, shape(stem(a)), shape(stem(b)), t;
  mark, min(length(stem(a)),3), min(length(stem(b)),3), t;
  mark, modifiedBy(a), bins(1,2,4,a-b), t;
  mark, modifiedBy(b), mark(a), t;
  mark, field(a), field(b), t;
  mark, pos(a), link(a), t;
  mark, nounSuffix(a), nounSuffix(b), t;
  mark, mark(c), bins(0,c-b), t if head(c,a) & c != b;
}
features bridgeAnchor for bridge(a,b,t) if mayAnchor(a,b,tie) & tie != Dependent & b >= 0 {
  tie, mark(b), t;
  tie, mark(a), mark(b), t;
  tie, bins(1,2,4,8,16,a-b), t;
  tie, link(a), link(b), mark(b), t;
  tie, contentPos(b), ne(b), t;
  stem(b), t;
  modifiedBy(a), relational(a), nounKind(b), t;
  modifiedBy(a), mark(a), mark(b), t;
  modifiedBy(a), min(2, |c: subject(c) & b < c & c < a & nearby(a,c,_)|), mark(b), t;
  mark(b), firstSentence(b), subjectsBefore(b), t;
  tie, modifiedBy(a), t if lastTopic(a,b);
  t if field(a,field(b));
  t if stem(a) == stem(b);
  tie, min(3, |c: mention(c,mention(b)) & abs(c - b) <= 100|), t;
  mark(b), modifiedBy(a), t if head(b,c) & c != a & stem(c) == stem(a);
  mark(b), modifiedBy(a), t if head(b,c) & link(c,"P") & lastConjunct(c) == lastConjunct(a);
  tie, mark(b), category(head(b)), category(a), t;
}
features bridgeReferent for bridge(a,x,t) if mayAnchor(a,x,Outside) & mainSentence(a,n) {
  x, stem(a), t;
  x, word(a), t;
  x, category(a), modifiedBy(a), t;
  x, category(a), politeText(a), t;
  x, relational(a), politeText(a), t;
  x, honorific(a), t;
  x, manner(n), t;
  x, seenPerson(n), t;
  x, seenModality(n), t;
  x, mark(a), ending(above(a)), t;
}

// ---- With the arguments

// In 象は鼻が長い the second subject is the anchor of the first. An omitted argument may be one too.
factor bridgeAndRoles: if child(p,b) & subject(b) & site(p,a,k) & mayAnchor(b,a,_)
  add [bridge(b,a,"ノ") & role(p,a,r)] * anchorOfSubject(k,r);
factor bridgeAndRoles: if child(p,b) & particle(b,"を") & site(p,a,k) & mayAnchor(b,a,_)
  add [bridge(b,a,"ノ") & role(p,a,"ガ")] * anchorOfObject(k);
// What fills a case of a noun is not its anchor as well.
factor bridgeAndRoles: if child(p,a) & mayAnchor(p,a,_)
  add [bridge(p,a,"ノ") & role(p,a,r)] * anchorAndArgument(r);

// ---- Labels

gold wrongAnchor: if mayAnchor(a,b,_): bridge(a,b,"ノ") => acceptedAnchor(a,b) * 0.6;
gold missedAnchor: if requiredAnchor(a) & acceptedAnchor(a,b): bridge(a,b,"ノ") * 2;
// A distant anchor is hard to find, so it pays to guess.
gold missedAnchor: if requiredAnchor(a) & acceptedAnchor(a,b) & !(exists c: acceptedAnchor(a,c) & head(c,a)):
  bridge(a,b,"ノ") * 1.5;
// An anchor that is only accepted costs nothing to miss, but adds to F if it is found.
gold missedAnchor: if acceptedAnchor(a,b): bridge(a,b,"ノ") * 1;
