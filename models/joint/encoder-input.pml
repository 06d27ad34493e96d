// What the encoder of kumiko.neural reads and learns from. This is no model: the task computes only
// the facts that formulas use, so the formulas here just name them.

task: japanese;
world: passage;

// The last three give the encoder more to learn from. Only the first four become scores.
type Role: "ガ", "ヲ", "ニ", "ガ２", "ノ", "デ", "ト";
predicate role: Int x Int x Role;
hidden: role;
domain role(p,a,r) if isPred(p) & exophor(a,_) & r == "ガ";

define text(a) if tokenPhrase(t,a) & tokenSurface(t,_) & contentToken(a,_) & lastToken(a,_);
define parse(a) if sentence(a,_) & mainSentence(a,_) & head(a,_) & link(a,_) & mention(a,_);
define traits(a) if pos(a,_) & contentPos(a,_) & particle(a,_) & ne(a,_) & voice(a,_)
  & clauseLink(a,_) & lastForm(a,_) & modality(a,_) & honorific(a,_) & person(a,_);
factor: if text(p) & parse(p) & traits(p) & exophor(a,_) add [role(p,a,"ガ")] * 1.0;

gold: if required(p,r) & accepted(p,a,r) & corefers(p,_): role(p,a,r) * 1.0;
