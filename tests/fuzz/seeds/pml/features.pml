type Tag: B, I;
columns: word, _, tag, more...;
predicate tag: Int x Tag;
hidden: tag, on;
const Near = -1..1;
const Stops = {"the", "é"};
features words for tag(i,t) if word(i,w) {
  t, prefix(lower(w), 2);
  d, shape(word(i + d)), t if d in Near;
  long: t times length(w) / 2 if !(w in Stops) & w matches "\pL+";
}
features for on(i) like tag;
factor: if match(word(i), "(.)s") == suffix(more(i), 1): on(i) => tag(i) in {B};
