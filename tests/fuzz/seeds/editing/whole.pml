type Tag: B, "犬";  const Near = -1..1;
predicate tag: Int x T^ag;  // A word's tag
hidden: tag;
define first: start(i) if word(i,_) & !word(i - 1,_);
features words for tag(i,t) if word(i,w) { lower(w^), t;  d, word(i + d), t if d in Near; }
factor one: if sta^rt(i): tag(i,"^犬");
