// Entity resolution: which records name one person. same(a,b) has a < b.
type Field: Surname, City;
type Text: ...;

predicate field: Int x Field x Text;
predicate similarity: Int x Int x Double;
predicate record: Int;
predicate same: Int x Int;

observed: record, field, similarity;
hidden: same;

weight w_prior: Double;
factor: for Int a, Int b
  if record(a) & record(b) & a < b add [same(a,b)] * w_prior;

weight w_agree: Field -> Double;
factor: for Int a, Int b, Field f, Text t
  if field(a,f,t) & field(b,f,t) & a < b add [same(a,b)] * w_agree(f);

weight w_similarity: Double;
factor: for Int a, Int b, Double s
  if similarity(a,b,s) add [same(a,b)] * s * w_similarity;

// Any two sides of a triangle imply the third.
factor throughMiddle: for Int a, Int b, Int c
  if record(a) & record(b) & record(c) & a < b & b < c:
  same(a,b) & same(b,c) => same(a,c);
factor throughFirst: for Int a, Int b, Int c
  if record(a) & record(b) & record(c) & a < b & b < c:
  same(a,b) & same(a,c) => same(b,c);
factor throughLast: for Int a, Int b, Int c
  if record(a) & record(b) & record(c) & a < b & b < c:
  same(a,c) & same(b,c) => same(a,b);
