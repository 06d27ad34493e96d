// The head of each base phrase: a tree in which every head stands to the right, without crossings.

task: japanese_dependencies;
training: epochs = 5, max_step = 0.03, max_weights = 400000;

type Link: D, P;  // P joins the members of a list, or parallel clauses.
predicate depends: Int x Int x Link;
hidden: depends;

// A bunsetsu's last phrase speaks for it. The others depend on a phrase within it.
define last(p) if bunsetsu(p,b) & !bunsetsu(p + 1,b);
define within(p,h) if bunsetsu(p,b) & bunsetsu(h,b) & p < h;
// The work grows with the cube of the reach, and a head further off is nearly always the last one.
const Reach = 25;
define across(p,h) if last(p) & last(h) & p < h
  & (bunsetsu(h) - bunsetsu(p) <= Reach || !bunsetsu(h + 1,_) || proposed(p,h));
// As in 東京の 大学+生活, where the head is not the last part of a compound.
define intoCompound(p,h) if last(p) & bunsetsu(p,b) & bunsetsu(h,b + 1) & !last(h);

domain depends(p,h,l) if within(p,h) || across(p,h);
domain depends(p,h,D) if intoCompound(p,h);

factor oneHead: if bunsetsu(p,_) & bunsetsu(p + 1,_): |h, l: depends(p,h,l)| == 1;
factor noCrossing: if across(a,c) & across(b,d) & a < b < c < d: !(depends(a,c,l) & depends(b,d,m));

// The heads of a parse that `analyse` was given win wherever they fit into a tree.
factor given: if proposed(p,h) add [depends(p,h,l)] * 1000;

define commas(p,n) if last(p) & n == |k: mark(k,"読点") & k <= p|;
define predicate(p) if last(p) & kind(p,k) & k in {"動詞", "形容詞", "判定詞"};
define predicates(p,n) if last(p) & n == |k: predicate(k) & k <= p|;
define gap(p,h,bins(1,2,3,5,bunsetsu(h) - bunsetsu(p))) if across(p,h);
define like(p,h,n) if across(p,h) & kind(h,k) & n == min(|i: last(i) & kind(i,k) & p < i < h|,2);
define same(p,h,Ending) if across(p,h) & ending(p,e) & ending(h,e);
define same(p,h,Word) if across(p,h) & content(p,w) & content(h,w);
define same(p,h,Character) if across(p,h) & suffix(coreEnd(p),1) == suffix(coreEnd(h),1);
define same(p,h,Category) if across(p,h) & category(p,c) & category(h,c);
define same(p,h,Before) if across(p,h) & ending(p - 1,e) & ending(h - 1,e);

define opening(p,min(k: bunsetsu(k,b), k)) if last(p) & bunsetsu(p,b);
define size(p,min(p - opening(p),2)) if last(p);
define lead(p,content(opening(p))) if last(p);
define toEnd(h,min(|k: last(k) & k > h|,3)) if last(h);

features pairs for depends(p,h,l) if gap(p,h,g) & ending(p,e) & mark(p,m) {
  e, m, g, l;
  e, m, kind(h), g, l;
  e, m, kind(h), like(p,h), l;
  e, m, ending(h), mark(h), l;
  e, ending(h), kind(h), like(p,h), l;
  e, m, ending(h), mark(h), g, l;
  e, content(h), l;
  e, m, coreEnd(h), ending(h), l;
  e, content(h), like(p,h), m, l;
  e, category(p), category(h), l;
  e, contentPos(p), m, contentPos(h), g, l;
  e, kind(p), m, kind(h), ending(h), l;
  content(p), e, kind(h), like(p,h), l;
  coreEnd(p), e, m, g, l;
  coreEnd(p), e, ending(h), l;
  content(p), content(h), l;
  category(p), e, content(h), l;
  content(p), e, category(h), l;
  e, m, min(commas(h) - commas(p),3), mark(h), kind(h), l;
  e, m, min(predicates(h) - predicates(p),4), ending(h), l;
  e, ending(h), content(h + 1), l;
  e, m, ending(h), kind(h + 1), ending(h + 1), l;
  e, kind(h), ending(h - 1), min(g,1), l;
  e, m, kind(p + 1), ending(p + 1), g, l;
  ending(p - 1), e, kind(h), g, l;
  e, m, what, min(g,2), l if same(p,h,what);
  inner, after, there, l if depth(p,inner,after) & depth(h,there,_) & inner + there > 0;
  after, there, closed, l if depth(p,_,after) & depth(h,there,closed) & after + there > 0;
}
// Each part alone, since the longer lists are rare in a corpus of this size.
features parts for depends(p,h,l) if gap(p,h,g) & ending(p,e) {
  g, l;
  e, like(p,h), l;
  e, ending(h), l;
  e, mark(h), kind(h), l;
  mark(p), mark(h), g, l;
  kind(p), kind(h), mark(p), mark(h), l;
  content(h), min(g,2), l;
  content(p), min(g,2), l;
  e, contentPos(p), contentPos(h), l;
  e, suffix(coreEnd(p),1), min(g,1), l;
  e, suffix(coreEnd(h),1), min(g,1), l;
  e, shape(content(p)), shape(content(h)), l;
  e, category(h), ending(h), min(g,1), l;
  e, category(p), min(g,2), mark(p), l;
  e, size(p), size(h), min(g,1), l;
  e, mark(p), ending(h), toEnd(h), l;
  e, mark(p), bins(0,1,2,bunsetsu(p)), toEnd(h), l;
  e, lead(h), l;
  e, lead(p), kind(h), min(g,1), l;
  e, mark(p - 1), ending(p - 1), ending(h), mark(h), l;
  e, content(p + 1), min(g,1), l;
  e, ending(h), category(h + 1), l;
  e, mark(p), content(h), ending(h), l;
}
features between for depends(p,h,l) if across(p,h) & ending(p,e) & last(k) & p < k < h {
  e, mark(p), ending(k), mark(k), l;
  e, ending(k), kind(h), l;
}

features compounds for depends(p,h,l) if within(p,h) & d == min(h - p,3) {
  d, contentPos(p), contentPos(h), l;
  d, mark(p), mark(h), bunsetsu(h + 1) - bunsetsu(h), l;
  d, coreEnd(p), l;
  d, content(h), l;
  content(p), content(h), l;
  d, category(p), category(h), l;
  d, coreEnd(h - 1), l;
}
features compoundHeads for depends(p,h,l) if intoCompound(p,h) {
  ending(p), category(h), category(h + 1), l;
  ending(p), content(h), l;
  ending(p), content(h + 1), l;
  content(p), ending(p), l;
}
