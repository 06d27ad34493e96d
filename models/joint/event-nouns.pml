// Adds event nouns to `joint`'s predicates: 設置 has a subject and an object, as 設置する has.

include "model.pml";

define inflected(p) if tokenPhrase(t,p) & tokenPos(t) in {"動詞", "形容詞", "判定詞"};
// Also nouns made from verbs, such as 取り組み, and what a suffix makes a verb or an adjective of.
define eventWords: eventLike(p) if contentPos(p,"サ変名詞") || nounSuffix(p,"化");
define eventWords: eventLike(p)
  if contentPos(p,"普通名詞") & stem(p) matches ".*\p{Han}.*[いきぎしちびみりえけげせてねべめれ]";
define eventWords: eventLike(p)
  if tokenPhrase(t,p) & tokenSubPos(t) in {"動詞性接尾辞", "形容詞性名詞接尾辞", "形容詞性述語接尾辞"};
define eventWords: eventLike(p) if contentPos(p) in {"名詞接頭辞", "ナ形容詞接頭辞"};
// A noun with a subject or an object of its own stands for a clause, as in 駅が近所。
define eventWords: eventLike(p) if head(a,p) & link(a,"D") & particle(a) in {"が", "を", "は", "も", "に"};
define eventNoun(p) if eventLike(p) & !inflected(p);
define isPred(p) if inflected(p) || eventNoun(p);

// `joint`'s formulas serve them too. These learn where they differ from verbs.
features eventSlots for role(p,a,r) if eventNoun(p) & site(p,a,site) {
  site, r;
  site, mark(p), r;
  site, stem(p), mark(p), r;
  site, nounKind(a), r;
  site, mark(a), r;
  site, mark(p), stem(head(p)), r;
  site, mark(p), category(head(p)), r;
  site, mark(p), lastCharacter(head(p)), r;
  site, ne(p), r;
  site, contentPos(p), markers(p), r;
  site, contentPos(p), mark(a), r;
  site, honorific(p), r;
  site, mark(b), nounKind(b), r if head(b,p) & b != a;
  mark(p), stem(head(p)), mark(a), r if head(a,head(p));
}
features eventNeighbours for role(p,a,r) if eventNoun(p) & (child(p,a) || modified(p,a)) & site(p,a,site) {
  site, mark(a), mark(p), r;
  site, mark(a), category(a), r;
  site, stem(a), r;
  site, stem(p), category(a), r;
  site, lastCharacter(a), mark(p), r;
  site, link(a), link(p), contentPos(a), r;
}

// A noun and its verb take the same cases.
define verbRoot(p,match(stem(p),"(.+?)(?:する)?")) if isPred(p) & contentPos(p,"サ変名詞") & voice(p,Active);
features eventVerbs for role(p,a,r) if site(p,a,site) & verbRoot(p,verb) {
  verb, r;
  verb, site, r;
  verb, nounKind(a), r;
  verb, stem(a), r;
}

// Their F is lower than that of verbs, so it pays to guess more.
gold missedEvent: if eventNoun(p) & required(p,r) & accepted(p,a,r): role(p,a,r) * 0.8;
