// Case analysis: the predicate's dependents, and the noun that it modifies.

factor children: if child(p,a) & particle(a,j) & markers(p,m)
  add [role(p,a,r)] * childMarkers(j,m,r);
factor children: if child(p,a) & particle(a,j) & markers(p,m) & pos(p,u) & voice(p,v)
  add [role(p,a,r)] * childFrame(j,m,u,v,r);
factor children: if child(p,a) & particle(a,j) & child(p,b) & b != a & particle(b,i)
  add [role(p,a,r)] * childSibling(j,i,bins(0,b - a),r);
factor children: if child(p,a) & mark(a,j) add [role(p,a,r)] * childMark(j,r);
factor children: if child(p,a) & mark(a,j) add [role(p,a,r)] * childGap(j,bins(1,2,4,8,p - a),r);
factor children: if child(p,a) & mark(a,j) & clauseLink(p,c) add [role(p,a,r)] * childClause(j,c,r);
factor children: if child(p,a) & lastForm(a,f) & contentPos(a,t) & link(a,l)
  add [role(p,a,r)] * childForm(f,t,l,r);
factor children: if child(p,a) & ending(a,e) & pos(p,u) add [role(p,a,r)] * childEnding(e,u,r);
factor children: if child(p,a) & ending(a,e) & pos(a,t) add [role(p,a,r)] * childEndingAnyCase(e,t);
factor children: if child(p,a) & particle(a,j) & ending(p,e)
  add [role(p,a,r)] * childOfEnding(j,e,r);
factor children: if child(p,a) & particle(a,j) & fillOdds(p,r,v)
  add [role(p,a,r)] * v * childOdds(j,r);
factor children: if child(p,a) & particle(a,j) & pos(p,u) & dpos(p,t)
  add [role(p,a,r)] * childOfForm(j,u,t,r);
factor children: if child(p,a) & particle(a,j) & verbClass(p,c) & markers(p,m)
  add [role(p,a,r)] * childOfVerb(j,c,m,r);
factor children: if child(p,a) & particle(a,j) & isPred(a) & lastForm(a,f)
  add [role(p,a,r)] * childPredicate(j,f,r);
factor children: if child(p,a) & particle(a,j) & head(b,a) & mark(b,i) & pos(b,t)
  add [role(p,a,r)] * childModifier(j,i,t,r);
factor children: if child(p,a) & particle(a,j) & comma(a) add [role(p,a,r)] * childComma(j,r);

factor childWords: if child(p,a) & particle(a,j) & category(a,g) & markers(p,m)
  add [role(p,a,r)] * childCategoryFrame(j,g,m,r);
factor childWords: if child(p,a) & particle(a,j) & category(a,g) & voice(p,v) & pos(p,u)
  add [role(p,a,r)] * childCategoryVoice(j,g,v,u,r);
factor childWords: if child(p,a) & stem(a,t) add [role(p,a,r)] * childStemAnyCase(t);
factor childWords: if child(p,a) & particle(a,j) & stem(a,t) add [role(p,a,r)] * childStem(j,t,r);
factor childWords: if child(p,a) & particle(a,j) & lastCharacter(a,c)
  add [role(p,a,r)] * childCharacter(j,c,r);
factor childWords: if child(p,a) & particle(a,j) & category(a,g)
  add [role(p,a,r)] * childCategory(j,g,r);
factor childWords: if child(p,a) & particle(a,j) & contentPos(a,t) & ne(a,n)
  add [role(p,a,r)] * childPos(j,t,n,r);
factor childWords: if child(p,a) & particle(a,j) & stem(p,s) & voice(p,v)
  add [role(p,a,r)] * childOfPredicate(j,s,v,r);
factor childWords: if child(p,a) & particle(a,j) & category(a,g) & stem(p,s)
  add [role(p,a,r)] * childPair(j,g,s,r);

// The noun may fill any vacant case, or none, as with 理由 and 予定.
factor heads: if modified(p,a) & stem(a,t) add [role(p,a,r)] * headStemAnyCase(t);
factor heads: if modified(p,a) & stem(a,t) add [role(p,a,r)] * headStem(t,r);
factor heads: if modified(p,a) & lastCharacter(a,c) add [role(p,a,r)] * headCharacter(c,r);
factor heads: if modified(p,a) & stem(a,t) & pos(p,u) & markers(p,m)
  add [role(p,a,r)] * headStemFrame(t,u,m,r);
factor heads: if modified(p,a) & category(a,g) & pos(p,u) & markers(p,m)
  add [role(p,a,r)] * headCategoryFrame(g,u,m,r);
factor heads: if modified(p,a) & contentPos(a,t) & pos(p,u) & markers(p,m)
  add [role(p,a,r)] * headPosFrame(t,u,m,r);
factor heads: if modified(p,a) & lastForm(p,f) & link(p,l) & pos(a,t)
  add [role(p,a,r)] * headForm(f,l,t,r);
factor heads: if modified(p,a) & stem(p,s) & markers(p,m)
  add [role(p,a,r)] * headOfPredicate(s,m,r);
factor heads: if modified(p,a) & mark(a,j) & pos(p,u) add [role(p,a,r)] * headMark(j,u,r);
factor heads: if modified(p,a) & word(p,w) add [role(p,a,r)] * headOfWord(w,r);
factor heads: if modified(p,a) & inCompound(p) & contentPos(p,u) & contentPos(a,t)
  add [role(p,a,r)] * headOfCompound(u,t,r);
factor heads: if modified(p,a) & category(a,g) & lastForm(p,f)
  add [role(p,a,r)] * headCategory(g,f,r);
factor heads: if modified(p,a) & category(a,g) & fillOdds(p,r,v)
  add [role(p,a,r)] * v * headOdds(g,r);
factor heads: if modified(p,a) & category(a,g) & personalRate(p,"ガ",v)
  add [role(p,a,r)] * v * headPersonal(g,r);
factor heads: if modified(p,a) & stem(a,t) & head(a,h) & stem(h,s)
  add [role(p,a,r)] * headIdiom(t,s,r);
