// What may fill a case: a phrase of the same or an earlier sentence, the author, the reader or an
// unspecified person.

include "../case-frame/signature.pml";

// A further case, such as "デ", needs only to be listed here.
type Role: "ガ２";

// The window: the predicate's own sentence and the four before it.
define windowSize: windowSize(4);
define window: sentencesBack(d) if d in 0..windowSize();
define window: inWindow(p,x,d)
  if isPred(p) & mainSentence(p,n) & sentencesBack(d) & m == n - d & mainSentence(x,m)
   & x != p & abs(p - x) <= 100 & sentence(p,i) & sentence(x,j) & j <= i;

// Any dependent that could be an argument may have any case, since が also marks ガ２ and objects.
// A case that a noun's particle shows is filled by a dependent, or not at all.
define child(p,a) if isPred(p) & head(a,p)
  & (nominal(a) || !particle(a,None) || contentPos(a,"形容詞"));
define modified(p,a) if isPred(p) & head(p,a)
  & (nominal(a) || contentPos(a,"サ変名詞") || shownRole(_,a,_));
define adverbial(a) if goiCate(a,"時間") || contentPos(a,"副詞的名詞") || ne(a,DATE) || ne(a,TIME);
define vacant(p,r) if isPred(p) & !(exists a: shownRole(p,a,r) & nominal(a) & !adverbial(a));
define direct(p,a,r) if child(p,a) || (modified(p,a) & vacant(p,r));

// The mentions of an entity pool their evidence, and 私 or 弊社 is the author.
define sameEntity: refersTo(a,e) if mention(a,e) & !person(a,First);
define sameEntity: refersTo(a,-1) if person(a,First);
define refersTo(x,x) if exophor(x,_);
define sameAs(a,e) if refersTo(a,e) || (phrase(a) & !refersTo(a,_) & e == a);

// The last of some coordinated nouns stands for them all.
define entity(a,e) if nominal(a) & sameAs(a,e) & e >= 0 & (lastConjunct(a,a) || isPred(a));

// Each mention is a candidate, since two phrases with one head noun often name different things.
// An adverbial noun is hardly ever an argument, nor is part of a compound in an earlier sentence.
define prominent(a) if (phrase(a) & !inCompound(a)) || agentive(a) || (ne(a,k) & k != None);
// Only an entity's nearest mentions count, since the global formulas pair each with each.
define mentionNear(p,e,b) if inWindow(p,b,_) & sameAs(b,e);
define antecedent(p,a,e) if inWindow(p,a,d) & entity(a,e) & !child(p,a) & !modified(p,a)
  & (!adverbial(a) || subject(a)) & (d == 0 || prominent(a))
  & |b: mentionNear(p,e,b) & (a < b < p || p < b < a)| < 3;
define omitted(p,a,r) if antecedent(p,a,_) & vacant(p,r);
define attached(p,e) if (child(p,a) || modified(p,a)) & sameAs(a,e);
define outside(p,x) if isPred(p) & exophor(x,_) & !attached(p,x);

domain role(p,a,r) if direct(p,a,r) || omitted(p,a,r) || (outside(p,a) & vacant(p,r));

// Where a candidate stands from the predicate. Most formulas have a weight for each site.
type Site: Child, Head, Before, After, Previous, Earlier, Author, Reader, Anyone;
predicate site: Int x Int x Site;
define site(p,a,Child) if child(p,a);
define site(p,a,Head) if modified(p,a);
define site(p,a,Before) if antecedent(p,a,_) & inWindow(p,a,0) & a < p;
define site(p,a,After) if antecedent(p,a,_) & inWindow(p,a,0) & a > p;
define site(p,a,Previous) if antecedent(p,a,_) & inWindow(p,a,1);
define site(p,a,Earlier) if antecedent(p,a,_) & inWindow(p,a,d) & d > 1;
define site(p,x,Author) if outside(p,x) & exophor(x,"著者");
define site(p,x,Reader) if outside(p,x) & exophor(x,"読者");
define site(p,x,Anyone) if outside(p,x) & exophor(x,"不特定:人");

factor oneFiller: if isPred(p): |a: role(p,a,r)| <= 1;
factor oneCase: for Int p, Int a if site(p,a,_): |r: role(p,a,r)| <= 1;
