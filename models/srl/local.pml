// Semantic roles on a dependency tree. Each formula has one hidden atom, so each atom is decided
// alone. Formulas of one kind share a name, for `--without`.

task: english;

type Role: ...;                     // the labels of the training data

predicate isPred: Int;              // token p is a predicate
predicate role: Int x Int x Role;   // token a is the head word of its role r
hidden: isPred, role;

domain candidates: isPred(p) if mayBePred(p);
domain candidates: role(p,a,r) if attested(p,a,r);

features predicates for isPred(p) if mayBePred(p) {
  lemma(p);
  lemma(p), pos(p);
  lemma(p), deprel(p);
  pos(p);
  xpos(p), deprel(p);
  pos(p), frame(p);
  pos(p), deprel(c), marker(c) if head(c,p);
}

features syntax for role(p,a,r) {
  path(p,a), r;
  up, down, deprel(a), r if steps(p,a,up,down);
  up, down, pos(p), r if steps(p,a,up,down);
  path(p,a), pos(p), voice(p), r;
  path(p,a), frame(p), r;
  path(p,a), marker(a), r;
  path(p,a), bins(0,1,2,5,a-p), r;
}
features tags for role(p,a,r) if path(p,a,path) {
  path, xpos(a), r;
  path, xpos(p), r;
  pos(p), xpos(a), r;
}
features words for role(p,a,r) if path(p,a,path) {
  lemma(a), r;
  path, lemma(a), r;
  lemma(a), marker(a), r;
  lemma(p), r;
  path, lemma(p), r;
  lemma(p), marker(a), r;
  path, lemma(head(p)), r if steps(p,a,1,1);
}

// These fire only with `--given sense`.
features senses for role(p,a,r) if path(p,a,path) { sense(p), r;  path, sense(p), r; }
