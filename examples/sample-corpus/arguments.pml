// A small but whole model: which phrase a fills which case r of each predicate p?

type Case: "ガ", "ヲ", "ニ";   predicate role: Int x Int x Case;   hidden: role;
factor: if dep(p,a,d) & particle(a,s) add [role(p,a,r)] * w(d,s,r);   // learned weights
factor: if isPred(p): |a: role(p,a,r)| <= 1;                          // a hard constraint
