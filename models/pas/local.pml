include "candidates.pml";
factor path: if path(p,a,l) add [role(p,a,r)] * w_path(l,r);
