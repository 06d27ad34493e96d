// The paper's local formulas for `role`: which case does a phrase of the sentence fill?
// They serve any model that declares `role`, whatever its candidates.

// The particles of p's other dependents; the form of the other predicate that a depends on; and how
// many phrases with は lie between a and p.
define otherParticle(p,a,j) if dep(p,a,_) & dep(p,b,"↑D") & b != a & particle(b,j);
define otherHeadTag(p,a,u) if dep(p,a,_) & dep(q,a,"↑D") & q != p & dpos(q,u);
define topicBefore(p,b) if dep(p,b,_) & particle(b,"は") & b < p;
define topicsBetween(p,a,n) if dep(p,a,_) & n == |b: topicBefore(p,b) & a < b|;

// Where the phrase stands, and how it is marked.
features syntax for role(p,a,r) { dep(p,a), r;  path(p,a), r; }
features particles for role(p,a,r) {
  dep(p,a), particle(a), r;
  path(p,a), particle(a), r;
  path(p,a), particle(a), particle(p), r;
}
features distance for role(p,a,r) { dep(p,a), particle(a), bins(1,2,3,5,8,p-a), r; }
features voice for role(p,a,r) { dep(p,a), particle(a), voice(p), r;  path(p,a), voice(p), r; }

features tags for role(p,a,r) {
  path(p,a), dpos(a), r;
  dep(p,a), dpos(a), particle(a), r;
  path(p,a), dpos(p), r;
  path(p,a), pos(p), particle(a), r;
  path(p,a), dpos(p), particle(a), r;
  dep(p,a), pos(p), dpos(a), r;
}
features words for role(p,a,r) if dep(p,a,dep) {
  dep, stem(p), voice(p), r;
  dep, stem(p), particle(a), r;
  dep, word(p), r;
  dep, stem(a), r;
  dep, kana(a), particle(a), r;
  stem(p), stem(a), r;
}

// What kind of thing the phrase names. The first feature is the paper's equation 4.
features entities for role(p,a,r) { ne(a), path(p,a), r if isPred(p); }
features categories for role(p,a,r) if dep(p,a,dep) {
  dep, goiCate(a), particle(a), r;
  goiCate(a), stem(p), r;
}
features selection for role(p,a,r) {
  dep(p,a), r if goiMatch(p,a);
  dep(p,a), goiMatchCase(p,a), r;
}
features kinds for role(p,a,r) {
  dep(p,a), particle(a), r if numeric(a);
  dep(p,a), r if definite(a);
  dep(p,a), r if demonstrative(a);
}

// The rest of the sentence.
features context for role(p,a,r) {
  dep(p,a), particle(a), otherParticle(p,a), r;
  path(p,a), particle(a), otherHeadTag(p,a), r;
  path(p,a), particle(a), r if dep(p,_,"↓P");
  dep(p,a), particle(a), min(topicsBetween(p,a),2), r;
}
