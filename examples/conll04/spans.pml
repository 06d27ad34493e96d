// Add this to either model, and the data says where the entities are.

predicate span: Int x Int;
without found;
define candidate(b,e) if span(b,e);
define argument(b,e) if span(b,e);
factor oneType: if span(b,e): |t: entity(b,e,t)| == 1;
