// Entities and the relations between them, each decided alone. A span is its first and last token.

type Entity: Peop, Loc, Org, Other;
type Relation: Live_In, Located_In, OrgBased_In, Work_For, Kill;

predicate word: Int x Word;
predicate entity: Int x Int x Entity;
predicate relation: Int x Int x Int x Int x Relation;
hidden: entity, relation;
training: epochs = 10, no_loss_augmented = true;
include "words.pml";

// A name starts and ends with a capital, and has only a few other words within.
define capital(i) if word(i) matches "[A-Z].*";
define found: stop(i) if word(i,w) & !capital(i) &
  !(w in {",", "of", "and", "for", "de", "the", "'s"});
define found: name(b,e) if capital(b) & capital(e) & e in b..b+4 &
  !(exists i: stop(i) & b < i < e);
define found: candidate(b,e) if name(b,e);
define found: candidate(b,e) if word(b) matches "\$?\d.*" & e in b..b+2 & word(e,_);
define found: argument(b,e) if name(b,e);

// `d` is the order of two spans, and the tokens from `l` to `r` lie between them.
define pair(b,e,c,f,1,e+1,c-1) if argument(b,e) & argument(c,f) & e < c;
define pair(b,e,c,f,-1,f+1,b-1) if argument(b,e) & argument(c,f) & f < b;

domain entity(b,e,t) if candidate(b,e);
domain relation(b,e,c,f,t) if pair(b,e,c,f,_,_,_);

features inside for entity(b,e,t) if candidate(b,e) {
  t;
  e - b, t;
  lower(word(b)), t;
  lower(word(e)), t;
  lower(word(b)), t if b == e;
  lower(word(i)), t if i in b..e;
  lower(word(i)), t if i in b+1..e;
  lower(word(i)), t if i in b..e-1;
  prefix(word(b),3), t;
  suffix(word(e),2), t;
  suffix(word(e),3), t;
  shape(word(i)), t if i in b..e;
  shape(word(b)), shape(word(e)), min(e - b, 2), t;
  length(word(b)), shape(word(b)), t if b == e;
  kind(b), min(e - b, 1), t;
  kind(e), min(e - b, 1), t;
  kind(i), t if i in b+1..e-1;
  kind(e), t if i in b..e & word(i,",");
}

features around for entity(b,e,t) if candidate(b,e) {
  t if b == 0;
  k, lower(word(b-k)), t if k in 1..2;
  k, lower(word(e+k)), t if k in 1..2;
  shape(word(b-1)), t;
  shape(word(e+1)), t;
  shape(word(b-2)), shape(word(b-1)), t;
  shape(word(e+1)), shape(word(e+2)), t;
  kind(b-1), t;
  kind(e+1), t;
  lower(word(e+1)), kind(e+2), t;
}

features for relation(b,e,c,f,t) if pair(b,e,c,f,d,l,r) {
  t;
  d, bins(0,1,2,3,4,6,9,14,24, r - l + 1), t;
  d, min(4, |i: capital(i) & !capital(i-1) & l <= i <= r|), t;
  d, prefix(lower(word(i)),5), t if i in l..r & !capital(i);
  d, kind(i), t if i in l..r & r - l < 6;
  d, lower(word(l)), t;
  d, lower(word(r)), t;
  d, r - l, lower(word(l)), lower(word(r)), t if r - l < 3;
  d, lower(word(b-1)), t;
  d, lower(word(c-1)), t;
  d, lower(word(e+1)), t;
  d, lower(word(f+1)), t;
  d, kind(f), t;
  lower(word(e)), t;
  lower(word(f)), t;
}
