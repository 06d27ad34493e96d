// The case-analysis score, equations 6 to 8: the log probability of the frame and of the way that
// the direct dependents fill it. It is one feature, so its terms share one weight.

// P(cf | p), and P(A(s) = 0 | cf, s) as if every slot were empty.
factor caseScore: if sense(p,f) & caseFrame(p,f,v)
  add [frame(p,f)] * (log(v) + sum(r, u: slotFill(p,f,r,u), log(1 - u))
                             + sum(c, u: obliqueFill(p,f,c,u), log(1 - u))) * caseWeight();

// A dependent trades that for P(A(s) = 1 | cf, s) P(n | cf, s) P(c | s). One that fills no case is
// drawn from the text at large, which gives the divisors P(n), within `dependentFit`, and `other`.
factor caseScore:
  if direct(p,a,r) & usable(p,f) & slotFill(p,f,r,u) & dependentFit(p,f,r,a,fit)
   & dependent(p,a,k) & markerGivenCase(k,r,given) & markerWithoutCase(k,other)
  add [role(p,a,r) & (f == 0 || frame(p,f))] * log(u / (1 - u) * fit * given / other) * caseWeight();

// Dependents with で, と and so on have no choice of slot, but they tell the frames apart.
factor caseScore: for Int p, Int f if sense(p,f) & shownOblique(p,_,_)
  add [frame(p,f)] * sum(c, a, u, fit: obliqueFill(p,f,c,u) & obliqueFit(p,f,c,a,fit),
                         log(u / (1 - u) * fit)) * caseWeight();

// Not in the paper, which searches only the 20 assignments of dependents that score best, and so
// heeds particles even without that feature. An exact search needs a formula for them.
factor markers: if direct(p,a,r) & dependent(p,a,k) add [role(p,a,r)] * markerWeight(k,r);
