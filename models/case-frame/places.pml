// Where a phrase x stands from the predicate p: the first half of each category of table 4.

type Place: IP, IC, IGP, IGC, IS, IPP, IPC, IB, IA, B1, B2, B3;
predicate near: Int x Int x Place;
predicate place: Int x Int x Place;

define near(p,x,IP) if isPred(p) & head(p,x);
define near(p,x,IC) if isPred(p) & head(x,p);
define near(p,x,IGP) if isPred(p) & head(p,y) & head(y,x);
define near(p,x,IGC) if isPred(p) & head(y,p) & head(x,y);
// The paper does not print these three: a sibling, and a parent or child that is coordinated.
define near(p,x,IS) if isPred(p) & head(p,y) & head(x,y) & x != p;
define near(p,x,IPP) if isPred(p) & head(p,x) & link(p,"P");
define near(p,x,IPC) if isPred(p) & head(x,p) & link(x,"P");

define place(p,x,l) if near(p,x,l);
define place(p,x,IB) if inWindow(p,x,0) & x < p & !near(p,x,_);
define place(p,x,IA) if inWindow(p,x,0) & x > p & !near(p,x,_);
define place(p,x,B1) if inWindow(p,x,1);
define place(p,x,B2) if inWindow(p,x,2);
define place(p,x,B3) if inWindow(p,x,d) & d >= 3;

// Sentence by sentence, and from the end of each (section 4.1).
define turn(p, 1000000 * (n + 1) - p) if isPred(p) & sentence(p,n);
define decidedBefore(p,q,l) if place(p,q,l) & turn(p,k) & turn(q,j) & j < k;
