// What the predicate says of a case: is it filled at all, and from which site? A case that stays
// empty scores 0, so these weights are also the decision to leave it so.

factor slotBias: if site(p,a,k) add [role(p,a,r)] * siteBias(k,r);

factor slotWords: if site(p,a,k) & stem(p,s) & voice(p,v)
  add [role(p,a,r)] * sitePredicate(k,s,v,r);
factor slotWords: if site(p,a,_) & stem(p,s) & voice(p,v) add [role(p,a,r)] * anyPredicate(s,v,r);
factor slotWords: if site(p,a,_) & stem(p,s) & markers(p,m) add [role(p,a,r)] * anyFrame(s,m,r);
factor slotWords: if site(p,a,_) & word(p,w) & particle(p,j) add [role(p,a,r)] * anyWord(w,j,r);

factor slotKinds: if site(p,a,k) & voice(p,v) & contentPos(p,u)
  add [role(p,a,r)] * siteVoice(k,v,u,r);
factor slotKinds: if site(p,a,k) & verbClass(p,c) & voice(p,v)
  add [role(p,a,r)] * siteVerb(k,c,v,r);
factor slotKinds: if site(p,a,k) & lastCharacter(p,c) & contentPos(p,u)
  add [role(p,a,r)] * siteCharacter(k,c,u,r);
factor slotKinds: if site(p,a,k) & category(p,g) & pos(p,u) add [role(p,a,r)] * siteKind(k,g,u,r);

factor slotEndings: if site(p,a,k) & ending(p,e) add [role(p,a,r)] * siteEnding(k,e,r);
factor slotEndings: if site(p,a,k) & lastForm(p,f) add [role(p,a,r)] * siteForm(k,f,r);
factor slotEndings: if site(p,a,k) & functionWord(p,w) add [role(p,a,r)] * siteFunction(k,w,r);

// Its dependents.
factor slotDependents: if site(p,a,k) & markers(p,m) & voice(p,v) & pos(p,u)
  add [role(p,a,r)] * siteMarkers(k,m,v,u,r);
factor slotDependents: if site(p,a,k) & head(b,p) & b != a & mark(b,j)
  add [role(p,a,r)] * siteDependent(k,j,r);
factor slotDependents: if site(p,a,k) & head(b,p) & particle(b,j) & category(b,g)
  add [role(p,a,r)] * 0.5 * siteDependentKind(k,j,g,r);
factor slotDependents: if site(p,a,_) & head(b,p) & b != a & particle(b,"が") & stem(b,s)
  add [role(p,a,r)] * anySubject(s,r);
factor slotDependents: if site(p,a,_) & head(b,p) & b != a & particle(b,j) & stem(b,s) & stem(p,t)
  add [role(p,a,r)] * anyIdiom(s,j,t,r);
factor slotDependents: if site(p,a,k) & child(p,b) & b != a & subject(b) & category(b,g)
  & particle(b,j) & pos(p,u) add [role(p,a,r)] * siteSubject(k,g,j,u,r);

// Its clause.
factor slotClause: if site(p,a,k) & modified(p,b) & b != a & category(b,g)
  add [role(p,a,r)] * siteModified(k,g,r);
factor slotClause: if site(p,a,k) & clauseLink(p,c) & pos(p,u)
  add [role(p,a,r)] * siteClause(k,c,u,r);
factor slotClause: if site(p,a,k) & head(p,h) & stem(h,s) add [role(p,a,r)] * siteHead(k,s,r);
factor slotClause: if site(p,a,k) & head(p,h) & pos(h,u) & lastForm(p,f) & mark(p,j)
  add [role(p,a,r)] * siteAttachment(k,u,f,j,r);
factor slotClause: if site(p,a,k) & mainSentence(p,n) & ownTopic(p,t)
  add [role(p,a,r)] * siteSentence(k,min(n,2),t,r);
factor slotClause: if site(p,a,k) & quoted(p) add [role(p,a,r)] * siteQuoted(k,r);

// How often training filled the case, and with what.
factor slotRates: if site(p,a,k) & fillOdds(p,r,v) add [role(p,a,r)] * v * siteOdds(k,r);
factor slotRates: if site(p,a,k) & fillOdds(p,"ヲ",v) & vacant(p,"ヲ")
  add [role(p,a,r)] * v * siteObjectOdds(k,r);
factor slotRates: if site(p,x,k) & exophorRate(p,x,r,v)
  add [role(p,x,r)] * log(v + 0.02) / 2 * siteExophorRate(k,r);
factor slotRates: if site(p,a,k) & personalRate(p,"ガ",v) & markers(p,m)
  add [role(p,a,r)] * v * sitePersonal(k,m,r);
factor slotRates: if site(p,a,k) & predicateCount(p,n) & pos(p,u)
  add [role(p,a,r)] * siteFrequency(k,bins(0,2,10,50,n),u,r);
factor frameRates: if site(p,a,k) & slotFill(p,0,r,v) add [role(p,a,r)] * v * siteDirectRate(k,r);
factor frameRates: if site(p,a,k) & slotOmission(p,0,r,v)
  add [role(p,a,r)] * log(v + 0.01) / 2 * siteOmissionRate(k,r);
