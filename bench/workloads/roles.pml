// Semantic role labelling over candidate spans, which may overlap.
type Word: ...;
type Path: ...;
type Role: A0, A1, A2, A3, A4, A5, Tmp, Loc, Mnr, Adv, Dis, Mod, Neg, Dir, Cau,
  Pnc, Ext, Prd, Rec, Com;

predicate verb: Int;
predicate span: Int x Int x Int;
predicate head: Int x Word;
predicate path: Int x Int x Path;
predicate confidence: Int x Int x Double;
predicate core: Role;
predicate role: Int x Int x Role;

observed: verb, span, head, path, confidence, core;
hidden: role;

weight w_prior: Role -> Double;
factor: for Int p, Int a, Role r if path(p,a,_) add [role(p,a,r)] * w_prior(r);

weight w_head: Role x Word -> Double;
factor: for Int p, Int a, Word w, Role r
  if verb(p) & head(a,w) add [role(p,a,r)] * w_head(r,w);

weight w_path: Role x Path -> Double;
factor: for Int p, Int a, Path l, Role r
  if path(p,a,l) add [role(p,a,r)] * w_path(r,l);

weight w_confidence: Double;
factor: for Int p, Int a, Double s, Role r
  if confidence(p,a,s) add [role(p,a,r)] * s * w_confidence;

factor oneRole: for Int p, Int a if path(p,a,_): |Role r: role(p,a,r)| <= 1;
factor oneFiller: for Int p, Role r if verb(p) & core(r):
  |Int a: path(p,a,_) & role(p,a,r)| <= 1;
factor noOverlap: for Int p, Int a, Int b, Int i, Int j, Int k, Int l, Role r, Role s
  if verb(p) & span(a,i,j) & span(b,k,l) & a < b & i <= l & k <= j:
  role(p,a,r) => !role(p,b,s);
