// Non-projective dependency parsing. Token 0 is the root.
type Pos: ...;

predicate pos: Int x Pos;
predicate affinity: Int x Int x Double;
predicate link: Int x Int;

observed: pos, affinity;
hidden: link;

weight w_pos: Pos x Pos -> Double;
factor: for Int h, Int m, Pos p, Pos q
  if pos(h,p) & pos(m,q) & m > 0 & h != m add [link(h,m)] * w_pos(p,q);

weight w_distance: Int -> Double;
factor: for Int h, Int m
  if pos(h,_) & pos(m,_) & m > 0 & h != m
  add [link(h,m)] * w_distance(bins(0,1,2,3,5,10, h - m));

weight w_affinity: Double;
factor: for Int h, Int m, Double s
  if affinity(h,m,s) add [link(h,m)] * s * w_affinity;

factor someHead: for Int m if pos(m,_) & m > 0:
  |Int h: pos(h,_) & h != m & link(h,m)| >= 1;
factor oneHead: for Int m if pos(m,_) & m > 0:
  |Int h: pos(h,_) & h != m & link(h,m)| <= 1;
factor tree: link acyclic;
