// Descriptions of phrases and candidates that several files of formulas use.

// Its categories. The author, the reader and an unspecified person are people like any other.
define category(a,g) if goiCate(a,g);
define category(a,None) if phrase(a) & !goiCate(a,_);
define category(x,"人") if exophor(x,_);

// Its particle, or that it is inside a compound or ends the sentence.
define mark(a,k) if particle(a,k) & !inCompound(a) & !link(a,Root);
define mark(a,Compound) if inCompound(a);
define mark(a,End) if link(a,Root);

define agentive(a) if goiCate(a) in {"人", "組織・団体"} || ne(a) in {PERSON, ORGANIZATION};
define subject(a) if nominal(a) & particle(a) in {"は", "が", "も", "とは"};
define subjectCase(["ガ", "ガ２"]);

// The nearest predicate among its heads, and the last phrase of its sentence.
define above(x,q) if head(x,q) & isPred(q);
define above(x,q) if head(x,y) & !isPred(y) & above(y,q);
define root(n,m) if link(m,Root) & sentence(m,n);
define main(p,m) if isPred(p) & sentence(p,n) & root(n,m);

// Whether a topic precedes the predicate in its own sentence.
define ownTopic(p,Yes) if lastTopic(p,t) & inWindow(p,t,0);
define ownTopic(p,No) if isPred(p) & !(exists t: lastTopic(p,t) & inWindow(p,t,0));

// A candidate in the text that has no dependency with the predicate; and one in the same sentence.
define zero(p,a,k) if antecedent(p,a,_) & site(p,a,k);
define inner(p,a) if antecedent(p,a,_) & inWindow(p,a,0);

// The text for two sentences either way. Its style decides whom an unspoken subject means.
define offset(d) if d in -2..2;
define seen(p,b)
  if isPred(p) & mainSentence(p,n) & offset(d) & m == n + d & mainSentence(b,m) & abs(p - b) <= 100;
define register(p,Polite) if seen(p,b) & honorific(b,Polite);
define register(p,Plain) if isPred(p) & !(exists b: seen(p,b) & honorific(b,Polite));
define style(p,y) if register(p,y);
define style(p,Commercial) if seen(p,b) & honorific(b) in {Humble, Respectful};
define style(p,Personal) if seen(p,b) & modality(b) in {Appeal, Explanation, Desire};
define style(p,Factual) if seen(p,b) & ne(b) in {PERSON, DATE};

// How readily training filled the case; and with an exophor, which shows that it takes people.
define fillOdds(p,r,log((u + 0.01) / (1.01 - u)) / 2) if fillRate(p,r,u);
define personalRate(p,r,sum(x, v: exophorRate(p,x,r,v), v)) if fillRate(p,r,_);
