// What coreference and bridging both say of a noun a and another phrase b.

// b is in a's sentence, or d sentences before it.
define nearby(a,b,d)
  if phrase(a) & mainSentence(a,n) & sentencesBack(d) & m == n - d & mainSentence(b,m)
   & b != a & abs(a - b) <= 100 & sentence(a,i) & sentence(b,j) & j <= i;

// How the tree joins the two.
type Tie: Dependent, Governor, Sibling, Grandchild, Left, Right, LastSentence, FarSentence, Outside;
predicate tie: Int x Int x Tie;
predicate closeTie: Int x Int x Tie;
define closeTie(a,b,Dependent) if head(b,a);
define closeTie(a,b,Governor) if head(a,b);
define closeTie(a,b,Sibling) if head(a,h) & head(b,h) & a != b & abs(a - b) <= 100;
define closeTie(a,b,Grandchild) if head(b,c) & head(c,a);
define tie(a,b,k) if closeTie(a,b,k);
define tie(a,b,Left) if nearby(a,b,0) & b < a & !closeTie(a,b,_);
define tie(a,b,Right) if nearby(a,b,0) & b > a & !closeTie(a,b,_);
define tie(a,b,LastSentence) if nearby(a,b,1);
define tie(a,b,FarSentence) if nearby(a,b,d) & d > 1;

// What stands just before a noun and modifies it.
define modifier(a,b) if head(b,a) & b == a - 1;
define modifiedBy(a,Demonstrative) if definite(a) || demonstrative(a);
define modifiedBy(a,k) if modifier(a,b) & mark(b,k) & !definite(a) & !demonstrative(a);
define modifiedBy(a,Nothing) if phrase(a) & !modifier(a,_) & !definite(a) & !demonstrative(a);

define politeText(a,Yes) if phrase(a) & polite(mainSentence(a));
define politeText(a,No) if mainSentence(a,n) & !polite(n);
define firstSentence(a,min(mainSentence(a),1)) if phrase(a);
