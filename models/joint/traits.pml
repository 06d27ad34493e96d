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

// A coarse category, of which every candidate has just one.
define placeLike(a) if goiCate(a) in {"場所-施設", "場所-その他", "場所-自然"} || ne(a,LOCATION);
define nounKind(a,Person) if agentive(a) || exophor(a,_);
define nounKind(a,Time) if adverbial(a) & !agentive(a);
define nounKind(a,Place) if placeLike(a) & !agentive(a) & !adverbial(a);
define nounKind(a,Thing) if phrase(a) & !placeLike(a) & !agentive(a) & !adverbial(a);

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

// The text for two sentences either way, as far as the first 60 phrases of each. Its style decides
// whom an unspoken subject means.
define opening(n,min(b: mainSentence(b,n), b)) if mainSentence(_,n);
define seen(n,b) if opening(n,_) & m in n - 2..n + 2 & opening(m,f) & mainSentence(b,m) & b < f + 60;
define polite(n) if seen(n,b) & honorific(b,Polite);
define register(p,Polite) if isPred(p) & polite(mainSentence(p));
define register(p,Plain) if isPred(p) & mainSentence(p,n) & !polite(n);
define manner(n,Commercial) if seen(n,b) & honorific(b,h) & h in {Humble, Respectful};
define manner(n,Personal) if seen(n,b) & modality(b,m) & m in {Appeal, Explanation, Desire};
define manner(n,Factual) if seen(n,b) & ne(b,k) & k in {PERSON, DATE};
define style(p,y) if register(p,y);
define style(p,y) if isPred(p) & manner(mainSentence(p),y);

// How readily training filled the case; and with an exophor, which shows that it takes people.
define fillOdds(p,r,log((u + 0.01) / (1.01 - u)) / 2) if fillRate(p,r,u);
define personalRate(p,r,sum(x, v: exophorRate(p,x,r,v), v)) if fillRate(p,r,_);

// The same in steps: how likely the subject is a person, and how likely an object is missing.
define personal(p,bins(0.05,0.15,0.3,0.5,0.7,personalRate(p,"ガ"))) if isPred(p);
define usually(p,r,bins(0.05,0.2,0.5,0.8,fillRate(p,r))) if isPred(p);
define lacksObject(p,k) if usually(p,"ヲ",k) & vacant(p,"ヲ");
define lacksObject(p,-1) if isPred(p) & !vacant(p,"ヲ");
