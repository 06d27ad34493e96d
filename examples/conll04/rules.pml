// A relation holds between entities of the right types (Roth and Yih, 2004).
define joins(Live_In, Peop, Loc);
define joins(Located_In, Loc, Loc);
define joins(OrgBased_In, Org, Loc);
define joins(Work_For, Peop, Org);
define joins(Kill, Peop, Peop);
factor types: if joins(t,s,u): relation(b,e,c,f,t) => entity(b,e,s) & entity(c,f,u);

factor noOverlap: if word(i,_): |b,e,t: entity(b,e,t) & b <= i <= e| <= 1;
