// Any mention of the right entity is right. A case that only the author, the reader or someone
// unnamed fills is to stay empty.

gold acceptedOnly: role(p,a,r) => accepted(p,a,r);
gold requiredFilled: for Int p, Role r if isPred(p) & required(p,r): exists a: role(p,a,r);
