// Adds coreference to `joint`. A phrase links to at most one earlier phrase or referent, and the
// links make chains.

include "model.pml";
include "noun-pairs.pml";

// =構 is identity by construction, as in apposition and with a copula. =役 is never the answer, but
// listing it removes the input's.
type Identity: "=", "=構", "=役";
predicate coref: Int x Int x Identity;
hidden: coref;
layer: coref;

// ---- Candidates

// The word without する, so that 開始 and 開始する are the same.
define headWord(a,match(stem(a),"(.+?)(?:する|だ)?")) if phrase(a);
define referring(a) if nominal(a) || contentPos(a) in {"サ変名詞", "連体詞形態指示詞"};
define pronoun(a) if contentPos(a) in {"名詞形態指示詞", "連体詞形態指示詞"};

type Match: Same, SameSound, SameEnd, SameStart, Inside, Unlike;
define sameWords(a,b) if nearby(a,b,_) & b < a & headWord(a) == headWord(b);
define earlier(a,b) if nearby(a,b,_) & b < a & referring(a) & referring(b) & !sameWords(a,b);
define ends(a,prefix(w,1),suffix(w,1)) if headWord(a,w) & w matches ".*[\p{Han}\p{Katakana}\p{Latin}].*";
define alike(a,b,Same) if sameWords(a,b);
define alike(a,b,SameSound) if earlier(a,b) & kana(a) == kana(b);
define alike(a,b,SameEnd) if earlier(a,b) & ends(a,_,c) & ends(b,_,c);
define alike(a,b,SameStart) if earlier(a,b) & ends(a,c,_) & ends(b,c,_);
define alike(a,b,Inside) if earlier(a,b) & ((ends(a,c,_) & ends(b,_,c)) || (ends(a,_,c) & ends(b,c,_)));
define likeness(a,b,m) if alike(a,b,m);
define likeness(a,b,Unlike) if earlier(a,b) & !alike(a,b,_) & (!inCompound(a) || prominent(a))
  & (prominent(b) || modifier(a,b));
define likeness(a,b,Unlike) if nearby(a,b,d) & d <= 1 & b < a & pronoun(a) & isPred(b) & !alike(a,b,_);

define mayLink(a,b,k) if likeness(a,b,_) & tie(a,b,k);
define mayName(a,x) if nominal(a) & prominent(a) & exophor(x,_);
define byConstruction(a,b) if mayLink(a,b,k) & k in {Dependent, Sibling, Grandchild} & !sameWords(a,b);
define byConstruction(a,b) if (mayLink(a,b,_) || mayName(a,b)) & pos(a,"判定詞") & !sameWords(a,b);
domain coref(a,b,"=構") if byConstruction(a,b);
domain coref(a,b,"=") if (mayLink(a,b,_) || mayName(a,b)) & !byConstruction(a,b);

factor oneAntecedent: if phrase(a): |b, t: coref(a,b,t)| <= 1;

// ---- Features

features corefPair for coref(a,b,t) if mayLink(a,b,tie) & likeness(a,b,like) {
  like, tie, t;
  like, tie, mark(a), t;
  like, tie, mark(b), t;
  like, tie, mark(a), mark(b), t;
  like, tie, pos(a), mark(b), link(b), t;
  like, modifiedBy(a), modifiedBy(b), t;
  like, modifiedBy(a), tie, mark(b), t;
  like, modifiedBy(a), mark(a), t;
  like, contentPos(a), contentPos(b), t;
  like, tie, ne(a), ne(b), t;
  like, category(a), category(b), t;
  like, nounKind(a), nounKind(b), tie, t;
  like, stem(a), t;
  like, stem(b), t;
  like, stem(a), modifiedBy(a), t;
  like, lastCharacter(a), lastCharacter(b), t;
  like, min(length(stem(a)),3), min(length(stem(b)),3), shape(stem(a)), t;
  like, bins(1,2,4,8,16,32,a-b), t;
  like, firstSentence(b), subjectsBefore(b), mark(b), t;
  stem(a), stem(b), t;
  like, tie, contentPos(a), pos(b), t;
  like, stem(a), tie, mark(b), t;
  like, ending(a), t;
  like, min(2, |c: sameWords(c,b)|), mark(a), t;
  stem(a), nounKind(b), t;
  tie, pos(a), category(a), category(b), t;
  tie, mark(a), mark(b), stem(head(a)), t;
  like, t if lastTopic(a,b);
  like, t if field(a,field(b));
  like, mark(a), t if stem(head(a)) == stem(head(b));
  like, person(a), person(b), t;
}

// Two uses of a word name one thing unless their modifiers tell them apart.
define inCompoundWith(a,w) if modifier(a,b) & inCompound(b) & stem(b,w);
define describedBy(a,w) if head(b,a) & stem(b,w);
define describedBy(a,w) if head(c,b) & head(b,a) & stem(c,w);
define ownWords(a,b,min(2, |w: describedBy(a,w) & !describedBy(b,w)|),
                min(2, |w: describedBy(b,w) & !describedBy(a,w)|),
                min(2, |w: describedBy(a,w) & describedBy(b,w)|)) if alike(a,b,_);
features corefWords for coref(a,b,t) if alike(a,b,like) & ownWords(a,b,mine,yours,both) {
  like, mine, yours, both, t;
  like, mine, yours, modifiedBy(a), t;
  like, mine, both, mark(a), mark(b), t;
  like, mine, yours, category(a), t;
  like, mine, yours, contentPos(a), ne(a), t;
  like, mine, stem(b), t;
  like, mine, modifiedBy(a), t if stem(a - 1) == stem(b - 1);
  like, mark(a), mark(b), t if stem(a + 1) == stem(b + 1);
  like, t if word(a) == word(b);
  like, t if inCompoundWith(a,w) & !inCompoundWith(b,w);
  like, stem(c), t if modifier(a,c);
  like, contentPos(c), mark(c), t if modifier(a,c);
  like, contentPos(c), mark(c), t if modifier(b,c);
  like, link(a), link(b), t;
  like, mine, t if head(c,a) & head(d,b) & stem(c) == stem(d) & numeric(c) & word(c) != word(d);
  like, t if numeric(a) & word(a) != word(b);
  like, mine, min(2, |c: sameWords(a,c) & c > b|), t;
}

// Whether a name, a shop or a title is the author or the reader.
features corefReferent for coref(a,x,t) if mayName(a,x) & mainSentence(a,n) {
  x, t;
  x, stem(a), t;
  x, word(a), t;
  x, lastCharacter(a), t;
  x, person(a), t;
  x, category(a), mark(a), t;
  x, category(a), politeText(a), firstSentence(a), t;
  x, ne(a), contentPos(a), mark(a), t;
  x, ne(a), mark(a), politeText(a), firstSentence(a), t;
  x, mark(a), modifiedBy(a), t;
  x, mark(a), stem(head(a)), t;
  x, mark(a), ending(above(a)), t;
  x, mark(a), honorific(above(a)), t;
  x, stem(modifier(a)), t;
  x, ending(a), lastForm(a), t;
  x, honorific(a), t;
  x, nounKind(a), manner(n), t;
  x, nounKind(a), seenPerson(n), t;
  x, category(a), seenHonorific(n), t;
  x, pos(a), markers(a), firstSentence(a), t;
  x, category(a), min(2, |b: sameWords(b,a)|), t;
}

// ---- With the arguments

// The subject of a copula is often the same thing, and a name of the author fills a case as 著者 would.
factor corefAndRoles: if byConstruction(p,a) & site(p,a,k)
  add [coref(p,a,"=構") & role(p,a,"ガ")] * copulaSubject(k);
factor corefAndRoles: if byConstruction(p,a) & site(p,a,_) & category(p,g)
  add [coref(p,a,"=構") & role(p,a,"ガ")] * copulaKind(g);
factor corefAndRoles: if zero(p,a,_) & mayName(a,x) & x == -1 & !pos(a,"判定詞") & !nounKind(a,Thing) & r in {"ガ", "ニ"}
  add [coref(a,x,"=") & role(p,a,r)] * namedAuthor(r);
// A predicate does not take one thing twice.
factor corefAndRoles: if child(p,a) & sameWords(a,b) & zero(p,b,_)
  add [coref(a,b,"=") & role(p,b,r)] * takenTwice(r);

// ---- Labels

define anaphoric(a) if corefers(a,b) & b < a;
gold wrongLink: if mayLink(a,b,_) || mayName(a,b): coref(a,b,t) => looselyCorefers(a,b) * 0.8;
gold missedLink: if anaphoric(a) & looselyCorefers(a,b): coref(a,b,t) * 2;
// A link that is only marked ≒ costs nothing to miss, but adds to F if it is found.
gold missedLink: if looselyCorefers(a,b): coref(a,b,t) * 1;
