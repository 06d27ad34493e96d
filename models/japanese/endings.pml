// `modality` and `honorific`: what the ending of a phrase shows. Words are JUMAN's base forms.

type Modality: ... Request, Question, Volition, Desire, Conjecture, Obligation, Explanation, Appeal,
  Negation, Past, Progressive, Giving, Receiving;
type Honorific: ... Respectful, Humble, Polite, Title, Prefix;
predicate modality: Int x Modality;
predicate honorific: Int x Honorific;

// The token t of the ending of p is the word w.
define endingWord(p,t,w) if endingToken(p,t) & tokenLemma(t,w);
// The token t of p, its content word or one of its ending, has a form with the part f.
define inflection(p,t,f) if tokenFormPart(t,f) & (contentToken(p,t) || endingToken(p,t));

// ---- Words and forms that show a modality wherever they stand

predicate modalWord: Modality x Lemma;
define requestWords: modalWord(Request, ["ほしい", "欲しい", "願う"]);
define questionWords: modalWord(Question, ["？", "?"]);
define volitionWords: modalWord(Volition, ["つもりだ", "まい"]);
define desireWords: modalWord(Desire, ["たい", "たがる"]);
define conjectureWords: modalWord(Conjecture, ["だろう", "かも", "らしい", "そうだ", "はずだ"]);
define obligationWords: modalWord(Obligation, ["べきだ", "べし"]);
define explanationWords: modalWord(Explanation, ["のだ", "んだ", "わけだ"]);
define appealWords: modalWord(Appeal, ["ね", "ねえ", "よ", "な", "なあ", "ぞ", "わ"]);
define negationWords: modalWord(Negation, "まい");
define progressiveWords: modalWord(Progressive, ["いる", "おる", "る"]);
define givingWords: modalWord(Giving, "差し上げる");
define receivingWords: modalWord(Receiving,
  ["くれる", "もらう", "貰う", "もらえる", "いただく", "頂く", "いただける", "頂ける"]);
define modalityByWord: modality(p,m) if endingWord(p,_,w) & modalWord(m,w);

predicate modalForm: Modality x FormPart;
define modalForms: modalForm(Volition, "意志形");
define modalForms: modalForm(Conjecture, "推量形");
define modalForms: modalForm(Past, "タ形");
define modalityByForm: modality(p,m) if inflection(p,_,f) & modalForm(m,f);

// These count only after a verb's テ form. The あげる of 作りあげる gives nothing, and 読んでます is
// short for 読んでいます.
predicate modalWordAfterTe: Modality x Lemma;
define wordsAfterTe: modalWordAfterTe(Giving, ["あげる", "やる"]);
define wordsAfterTe: modalWordAfterTe(Progressive, ["ます", "ない"]);
define modalityAfterTe: modality(p,m)
  if endingWord(p,t,w) & modalWordAfterTe(m,w) & tokenBefore(t,u) & tokenForm(u,"タ系連用テ形")
   & (tokenPos(u,"動詞") || tokenSubPos(u,"動詞性接尾辞"));

// ---- Requests and favours

define grantingWord(["くださる", "下さる"]);
define askingWord(["くださる", "下さる", "くれる", "もらえる", "いただける", "頂ける"]);
define hopingWord(["よう", "ようだ"]);
define grants(p) if endingWord(p,_,w) & grantingWord(w);

// The corpora tag the 下さい of 下さいました as an imperative too.
define imperatives: requests(p)
  if inflection(p,t,"命令形") & !(exists u: endingWord(p,u,"ます") & u > t);
// A verb of favour asks for one in 下さいますよう and 頂けますか. 下さる alone reports one.
define politeRequests: requests(p) if grants(p) & lastToken(p,t) & tokenLemma(t,w) & hopingWord(w);
define politeRequests: requests(p)
  if endingWord(p,_,"か") & endingWord(p,_,"ます") & endingWord(p,_,w) & askingWord(w);
define requesting: modality(p,Request) if requests(p);
define favours: modality(p,Receiving) if grants(p) & !requests(p);

// ---- Questions and guesses

// The か of 何か and of 犬か猫 asks nothing.
define questions: modality(p,Question) if endingWord(p,t,"か")
  & (tokenSubPos(t,"終助詞") || (exists u: endingToken(p,u) & tokenSubPos(u,"句点"))
     || (exists u: tokenBefore(t,u) & tokenForm(u,_)));

// ようだ is a guess, while ように and ような give an aim or a likeness.
define seemingWord(["ようだ", "みたいだ"]);
define guesses: modality(p,Conjecture) if endingWord(p,t,w) & seemingWord(w)
  & !tokenForm(t,"ダ列基本連用形") & !tokenForm(t,"ダ列基本連体形");

// ---- Obligation and negation

define negativeWord(["ない", "ぬ"]);
define negativeToken(p,t) if endingWord(p,t,w) & negativeWord(w);

// なければならない, なくてはいけない and their like.
define obligingWord(["なる", "いける", "いけない"]);
define doubleNegatives: obliges(p)
  if endingWord(p,t,w) & obligingWord(w) & tokenBefore(t,u) & tokenLemma(u,n) & negativeWord(n)
   & !tokenForm(u,"基本連用形") & (w == "いけない" || exists v: negativeToken(p,v) & v > t);
define obligations: modality(p,Obligation) if obliges(p);

// Neither an obligation nor かもしれない denies anything.
define lackingWord(["ない", "無い"]);
define knowingWord(["しれる", "知れる"]);
define negatedToken(p,u) if negativeToken(p,t) & tokenBefore(t,u) & !endingWord(p,u,"ます");
define negatedToken(p,v)
  if negativeToken(p,t) & tokenBefore(t,u) & endingWord(p,u,"ます") & tokenBefore(u,v);
define negations: modality(p,Negation)
  if contentToken(p,t) & tokenLemma(t,w) & lackingWord(w) & !obliges(p);
define negations: modality(p,Negation) if negatedToken(p,u) & tokenLemma(u,w) & !obliges(p)
  & !(knowingWord(w) & endingWord(p,_,"かも"));

// ---- Honorifics

// In the ending.
predicate honorificWord: Honorific x Lemma;
define respectfulWords: honorificWord(Respectful, ["くださる", "下さる", "なさる", "いらっしゃる"]);
define humbleWords: honorificWord(Humble,
  ["いたす", "致す", "おる", "いただく", "頂く", "まいる", "参る", "申し上げる", "ございます"]);
define politeWords: honorificWord(Polite, ["ます", "です", "ございます"]);
define honorificByWord: honorific(p,h) if endingWord(p,_,w) & honorificWord(h,w);

// As the content word.
predicate honorificVerb: Honorific x Lemma;
define respectfulVerbs: honorificVerb(Respectful,
  ["くださる", "下さる", "なさる", "いらっしゃる", "おっしゃる", "仰る", "召し上がる", "ご覧", "御覧"]);
define humbleVerbs: honorificVerb(Humble,
  ["いたす", "致す", "おる", "いただく", "頂く", "まいる", "参る", "申す", "申し上げる", "伺う", "承る",
   "存じる", "拝見", "差し上げる", "ございます"]);
define honorificByVerb: honorific(p,h) if contentToken(p,t) & tokenLemma(t,w) & honorificVerb(h,w);

// JUMAN has the です of 静かです as a form of the word.
define politeForms: honorific(p,Polite) if inflection(p,_,"デス列");

define titleSuffix(["様", "さま", "さん"]);
define titles: honorific(p,Title) if nounSuffix(p,s) & titleSuffix(s);

// お持ちする is humble, and お持ちになる respectful.
define honorificPrefix(["お", "ご", "御"]);
define honoured(p) if prefixToken(p,t) & tokenLemma(t,w) & honorificPrefix(w);
define honoured(p) if uncutPrefix(p);
define prefixes: honorific(p,Prefix) if honoured(p);
define prefixedVerbs: honorific(p,Humble) if honoured(p) & endingWord(p,_,"する");
define prefixedVerbs: honorific(p,Respectful) if honoured(p) & endingWord(p,_,"なる");
