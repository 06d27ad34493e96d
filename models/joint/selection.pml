// What the candidate is, and how well that suits the predicate.

factor nouns: if site(p,a,k) & category(a,g) add [role(p,a,r)] * nounCategory(k,g,r);
factor nouns: if site(p,a,k) & contentPos(a,t) & ne(a,n) add [role(p,a,r)] * nounPos(k,t,n,r);
factor nouns: if site(p,a,_) & stem(a,t) add [role(p,a,r)] * nounStem(t,r);
factor nouns: if site(p,a,_) & lastCharacter(a,t) add [role(p,a,r)] * nounCharacter(t,r);

factor pairs: if site(p,a,_) & category(a,g) & stem(p,s) & voice(p,v)
  add [role(p,a,r)] * pairCategory(s,v,g,r);
factor pairs: if site(p,a,_) & category(a,g) & pos(p,u) & voice(p,v)
  add [role(p,a,r)] * pairKinds(u,v,g,r);
factor pairs: if site(p,a,_) & stem(a,t) & stem(p,s) add [role(p,a,r)] * pairStems(s,t,r);
factor pairs: if site(p,a,_) & stem(a,t) & stem(p,s) add [role(p,a,r)] * pairStemsAnyCase(s,t);
factor pairs: if site(p,a,_) & pos(p,"判定詞") & category(p,h) & category(a,g)
  add [role(p,a,r)] * pairCopula(h,g,r);
factor pairs: if site(p,a,k) & mention(p,e) & mention(a,e) add [role(p,a,r)] * pairSameNoun(k,r);
factor pairs: if zero(p,a,_) & field(a,f) & field(p,f) add [role(p,a,r)] * pairSameField(r);
factor pairs: if zero(p,a,_) & category(a,g) & functionWord(p,w)
  add [role(p,a,r)] * pairFunction(g,w,r);
factor pairs: if zero(p,a,_) & category(a,g) & lastForm(p,f) add [role(p,a,r)] * pairForm(g,f,r);
factor pairs: if zero(p,a,_) & category(a,g) & head(b,p) & particle(b,"が") & category(b,h)
  add [role(p,a,r)] * pairSubject(g,h,r);

// Counted from the training data.
factor preference: if site(p,a,k) & goiCate(a,g) & categoryAffinity(p,g,r,v)
  add [role(p,a,r)] * v / 2 * countedCategory(k,r);
factor preference: if site(p,a,k) & fillerCount(p,a,r,n)
  add [role(p,a,r)] * countedStem(k,min(n,3),r);
factor preference: if site(p,a,_) & a >= 0 & personalRate(p,r,v) & category(a,g)
  add [role(p,a,r)] * v * countedPersonal(g,r);
factor preference: if site(p,a,k) & fillerCount(p,a,s,_) & s != r
  add [role(p,a,r)] * countedElsewhere(k,s,r);
factor frameFit: if site(p,a,k) & fillerFit(p,0,r,a,v)
  add [role(p,a,r)] * log(v) / 2 * countedFit(k,r);

// The corpora label cases as they surface. Mapped back, all voices of a verb share their weights.
define baseCase(Active,r,r) if vacant(_,r);
define baseCase(Passive,"ガ","ヲ");
define baseCase(Passive,"ニ","ガ");
define baseCase(Causative,"ニ","ガ");
define baseCase(Causative,"ヲ","ヲ");
define baseCase(Potential,"ガ","ヲ");
define baseCase(Potential,"ヲ","ヲ");
define baseCase(Potential,"ガ２","ガ");
define baseCase(Receptive,"ニ","ガ");
define baseCase(Receptive,"ヲ","ヲ");
define baseCase(Resultative,"ガ","ヲ");
define baseCase(Tough,"ガ","ヲ");
define baseSlot(p,r,s,b) if isPred(p) & voice(p,v) & baseCase(v,r,b) & stem(p,s);
factor baseFrame: if site(p,a,_) & baseSlot(p,r,s,b) add [role(p,a,r)] * baseFilled(s,b);
factor baseFrame: if site(p,a,_) & baseSlot(p,r,s,b) & category(a,g)
  add [role(p,a,r)] * baseCategory(s,g,b);
factor baseFrame: if site(p,a,_) & baseSlot(p,r,s,b) & stem(a,t)
  add [role(p,a,r)] * baseStem(s,t,b);
