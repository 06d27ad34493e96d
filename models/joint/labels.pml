// Any answer that the standard measure accepts is right. The losses follow what each mistake costs
// in F: to miss an argument is worse than to guess one, most of all an omitted one.

gold wrongDirect: if direct(p,a,r): role(p,a,r) => accepted(p,a,r) * 2.2;
gold wrongZero: if site(p,a,_) & !direct(p,a,r): role(p,a,r) => accepted(p,a,r) * 0.4;

// Only one of a case's right answers can be given, so the others add a constant.
gold missed: if isPred(p) & required(p,r) & accepted(p,a,r): role(p,a,r) * 3.4;
