// What the chosen frame says of an omitted argument (section 5). Each case has its own weights.

// A noun that is not among the slot's examples gets γ. The second formula replaces that by the PMI.
const Gamma = log(0.000001);
factor examplePmi: if omitted(p,a,r) add [role(p,a,r)] * Gamma * exampleWeight(r);
factor examplePmi: if omitted(p,a,r) & usable(p,f) & examplePmi(p,f,r,a,v)
  add [role(p,a,r) & (f == 0 || frame(p,f))] * (v - Gamma) * exampleWeight(r);

// The generalised PMIs count only for a noun that has a class, a category or a name.
factor classPmi: if omitted(p,a,r) & usable(p,f) & classPmi(p,f,r,a,v)
  add [role(p,a,r) & (f == 0 || frame(p,f))] * max(v, Gamma) * classWeight(r);
factor categoryPmi: if omitted(p,a,r) & usable(p,f) & categoryPmi(p,f,r,a,v)
  add [role(p,a,r) & (f == 0 || frame(p,f))] * max(v, Gamma) * categoryWeight(r);
factor entityPmi: if omitted(p,a,r) & usable(p,f) & entityPmi(p,f,r,a,v)
  add [role(p,a,r) & (f == 0 || frame(p,f))] * max(v, Gamma) * entityWeight(r);

// How readily the slot is filled: log(1 - u) if it stays empty, log(u) for an omitted argument, and
// 0 for a direct one. A slot has one filler at most, so the last two can take back the first.
factor fillProbability: if sense(p,f) & slotFill(p,f,r,u) & open(p,r)
  add [frame(p,f)] * log(1 - u) * fillWeight(r);
factor fillProbability: if omitted(p,a,r) & usable(p,f) & slotFill(p,f,r,u)
  add [role(p,a,r) & (f == 0 || frame(p,f))] * log(u / (1 - u)) * fillWeight(r);
factor fillProbability: if direct(p,a,r) & open(p,r) & usable(p,f) & slotFill(p,f,r,u)
  add [role(p,a,r) & (f == 0 || frame(p,f))] * -log(1 - u) * fillWeight(r);
