// Word lists, and the facts that they give. Words are JUMAN's base forms, and `define` adds to a list.

// ---- Favours. The subject of くれる and あげる does the favour, and that of もらう receives it.

predicate favourWord: Favour x FunctionWord;
define favourWord(Inward, ["くれる", "くださる", "下さる"]);
define favourWord(Outward, ["あげる", "やる", "差し上げる"]);
define favourWord(Received, ["もらう", "貰う", "もらえる", "いただく", "頂く", "いただける", "頂ける"]);
define favour(p,f) if isPred(p) & functionWord(p,w) & favourWord(f,w) & !modality(p,Request)
  & (f != Received || voice(p,Receptive));
// させていただく only says politely what the speaker does.
define favour(p,Permitted) if functionWord(p,w) & favourWord(Received,w) & voice(p,Active);

// ---- Compound particles: verbs that, after a particle, only mark a noun, as in 彼にとって.

predicate particleVerb: Particle x Stem;
define particleVerb("に", ["よる", "つく", "対する", "関する", "おく", "とる", "わたる", "かける",
  "合わせる", "比べる", "加える", "応じる", "基づく", "伴う", "従う", "向ける", "際する", "あたる",
  "沿う", "つれる", "限る", "続く", "次ぐ"]);
define particleVerb("を", ["通じる", "通す", "めぐる", "除く", "含める", "はじめる", "もつ"]);
define particleVerb("と", ["する", "いう", "比べる", "並ぶ"]);
define compoundParticle(c,w) if isPred(c) & stem(c,w) & particleVerb(j,w) & a == c - 1 & head(a,c)
  & particle(a,j) & !link(c,Root) & voice(c,Active);
// The noun a depends on p by way of the compound particle w.
define markedBy(p,a,w) if compoundParticle(c,w) & head(c,p) & a == c - 1;

// ---- Words that take a clause, and say whose action it is.

predicate controlWord: Control x Stem;
define controlWord(BySubject, ["試みる", "始める", "決める", "決意する", "決定する", "目指す", "図る",
  "努める", "心がける", "心掛ける", "続ける", "やめる", "忘れる", "成功する", "失敗する", "約束する",
  "計画する", "挑戦する", "できる", "出来る", "可能だ", "好きだ", "得意だ", "苦手だ", "予定", "ため", "為"]);
define controlWord(ByObject, ["頼む", "願う", "勧める", "すすめる", "薦める", "お勧めする", "おすすめする",
  "求める", "命じる", "命ずる", "許す", "促す", "呼びかける", "依頼する", "要求する", "要請する",
  "指示する", "推奨する", "強制する", "禁止する", "禁じる", "許可する", "認める", "提案する", "手伝う",
  "支援する", "サポートする", "義務付ける"]);
define controlWord(Saying, ["言う", "いう", "話す", "語る", "述べる", "答える", "告げる", "伝える", "叫ぶ",
  "書く", "尋ねる", "主張する", "発表する", "説明する", "宣言する", "おっしゃる", "呼ぶ"]);
define controlWord(Thinking, ["思う", "おもう", "考える", "感じる", "信じる", "思える", "期待する",
  "判断する", "確信する", "実感する", "知る", "分かる", "わかる", "気づく", "気付く", "望む", "祈る"]);

// The word q takes the clause of p, directly or by way of こと or の.
define clauseOf(p,q) if isPred(p) & head(p,q);
define clauseOf(p,q) if isPred(p) & head(p,n) & contentPos(n,"形式名詞") & head(n,q);
define controller(p,q,k) if clauseOf(p,q) & stem(q,w) & controlWord(k,w) & !link(p,"P");

// ---- Quotations. What a quoted 私 or request means depends on who speaks.

define quotedBy(p,q) if controller(p,q,k) & k in {Saying, Thinking}
  & particle(p) in {"と", "って", "とも", "とは"};
define quotedBy(p,q) if isPred(p) & above(p,n) & quoted(p) & quoted(n) & quotedBy(n,q);
define speaker(p,a) if quotedBy(p,q) & head(a,q) & subject(a);

// ---- Relational nouns, which name a part, a quality or a relative of something else. As a subject,
// such a noun leaves room for a second one: 象は鼻が長い.

predicate relationalWord: Relation x Stem;
define relationalWord(Relative, ["父", "母", "親", "両親", "父親", "母親", "兄", "姉", "弟", "妹", "夫", "妻",
  "息子", "娘", "子", "孫", "祖父", "祖母", "友人", "友達", "恋人", "上司", "部下", "相手", "仲間"]);
define relationalWord(Quality, ["名前", "名", "名称", "色", "形", "味", "香り", "匂い", "音", "質", "品質",
  "性能", "機能", "効果", "価格", "値段", "料金", "サイズ", "量", "数", "種類", "特徴", "魅力", "人気",
  "評判", "評価", "デザイン", "雰囲気", "内容", "歴史", "意味", "目的", "原因", "理由", "性格", "年齢",
  "規模", "範囲", "幅", "面積", "人口", "位置", "構造", "状態", "バランス", "相性", "性", "度", "率", "力", "感"]);
define relationalWord(Feeling, ["気", "気持ち", "気分", "心", "感じ", "興味", "関心", "自信", "記憶", "経験",
  "不安", "悩み", "思い", "体調", "調子", "都合", "時間", "機会", "予定", "必要", "余裕"]);
define relational(a,k) if stem(a,w) & relationalWord(k,w);
define relational(a,Quality) if nounSuffix(a) in {"さ", "性", "度", "率"};
define relational(a,Part) if goiCate(a) in {"動物-部位", "植物-部位", "場所-施設部位", "場所-機能"};
