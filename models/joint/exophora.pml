// The author, the reader and an unspecified person, who are -1, -2 and -3 in the weights.

// Requests go to the reader, humble forms come from the author, and so on.
factor speech: if site(p,a,k) & modality(p,m) add [role(p,a,r)] * speechModality(k,m,r);
factor speech: if site(p,a,k) & honorific(p,h) add [role(p,a,r)] * speechHonorific(k,h,r);
factor speech: if outside(p,x) & main(p,m) & m != p & modality(m,y) & clauseLink(p,c)
  add [role(p,x,r)] * speechMainModality(x,y,c,r);
factor speech: if outside(p,x) & seen(p,b) & honorific(b,h)
  add [role(p,x,r)] * 0.5 * speechAnyHonorific(x,h,r);
factor speech: if outside(p,x) & seen(p,b) & modality(b,m)
  add [role(p,x,r)] * 0.5 * speechAnyModality(x,m,r);
factor speech: if site(p,a,k) & style(p,y) & pos(p,u) & voice(p,v)
  add [role(p,a,r)] * 0.5 * speechStyle(k,y,u,v,r);
factor speech: if outside(p,x) & register(p,y) & lastForm(p,f)
  add [role(p,x,r)] * speechForm(x,y,f,r);
factor speech: if outside(p,x) & register(p,y) & main(p,m) & lastForm(m,f)
  add [role(p,x,r)] * speechMainForm(x,y,f,r);
factor speech: if outside(p,x) & style(p,y) & style(p,z) & clauseLink(p,c)
  add [role(p,x,r)] * 0.4 * speechStyles(x,y,z,c,r);

// The words of the clause.
factor ownClause: if outside(p,x) & register(p,y) & stem(p,s) add [role(p,x,r)] * ownStem(x,y,s,r);
factor ownClause: if outside(p,x) & word(p,w) add [role(p,x,r)] * ownWord(x,w,r);
factor ownClause: if outside(p,x) & stem(p,s) & voice(p,v)
  add [role(p,x,r)] * ownAnyReferent(s,v,r);
factor ownClause: if outside(p,x) & subjectCase(r) & ending(p,e) add [role(p,x,r)] * ownEnding(x,e);
factor ownClause: if outside(p,x) & head(b,p) & stem(b,s) add [role(p,x,r)] * ownDependent(x,s,r);
factor ownClause: if outside(p,x) & head(p,h) & category(h,g) & clauseLink(p,c)
  add [role(p,x,r)] * ownHead(x,g,c,r);

// Those of the clauses around it.
factor outerClause: if outside(p,x) & above(p,q) & ending(q,e)
  add [role(p,x,r)] * outerEnding(x,e,r);
factor outerClause: if outside(p,x) & above(p,q) & stem(q,s) & clauseLink(p,c)
  add [role(p,x,r)] * outerStem(x,s,c,r);
factor outerClause: if outside(p,x) & above(p,q) & lastForm(q,f) & clauseLink(p,c)
  add [role(p,x,r)] * outerForm(x,f,c,r);
factor outerClause: if outside(p,x) & main(p,m) & m != p & stem(m,s)
  add [role(p,x,r)] * mainStem(x,s,r);
factor outerClause: if outside(p,x) & main(p,m) & m != p & ending(m,e)
  add [role(p,x,r)] * mainEnding(x,e,r);
factor outerClause: if outside(p,x) & subjectCase(r) & main(p,m) & ending(m,e)
  add [role(p,x,r)] * mainSubject(x,e);

// Who else the text has to offer.
factor rivals: if outside(p,x) & lastTopic(p,t) & category(t,g) & ownTopic(p,y)
  add [role(p,x,r)] * rivalTopic(x,g,y,r);
factor rivals: if outside(p,x) & inWindow(p,b,d) & subject(b) & b < p & category(b,g)
  & particle(b,j)
  add [role(p,x,r)] * rivalSubject(x,g,j,min(d,1),r);
factor rivals: if outside(p,x) & seen(p,b) & person(b,n) add [role(p,x,r)] * rivalPerson(x,n,r);
factor rivals: if outside(p,x) & inWindow(p,b,0) & person(b,n) & mark(b,j)
  add [role(p,x,r)] * rivalPersonMark(x,n,j,r);

// What the text is about. Many of these hold at once, so each counts for less.
factor genre: if outside(p,x) & seen(p,b) & stem(b,s) add [role(p,x,"ガ")] * 0.25 * genreWord(x,s);
factor genre: if outside(p,x) & seen(p,b) & field(b,f) add [role(p,x,r)] * 0.3 * genreField(x,f,r);
factor genre: if outside(p,x) & seen(p,b) & ne(b,n) add [role(p,x,r)] * 0.5 * genreName(x,n,r);
factor genre: if outside(p,x) & seen(p,b) & isPred(b) & ending(b,e)
  add [role(p,x,r)] * 0.3 * genreEnding(x,e,r);
factor genre: if outside(p,x) & seen(p,b) & stem(b,s) & subjectCase(r)
  add [role(p,x,r)] * 0.2 * genreWordSubject(x,s);
factor genre: if outside(p,x) & seen(p,b) & stem(b,s) add [role(p,x,"ニ")] * 0.15 * genreWordNi(x,s);
factor genre: if outside(p,x) & seen(p,b) & functionWord(b,w) & subjectCase(r)
  add [role(p,x,r)] * 0.3 * genreFunction(x,w);
factor genre: if outside(p,x) & seen(p,b) & link(b,Root) & lastForm(b,f)
  add [role(p,x,r)] * 0.5 * genreLastForm(x,f,r);
factor genre: if outside(p,x) & seen(p,b) & contentPos(b,t)
  add [role(p,x,r)] * 0.3 * genrePos(x,t,r);
