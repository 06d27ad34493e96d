// Verbs and particles that the task reads a phrase by.

type VerbGroup: Light, Intransitive, Befalling, Giving, Placing, ActedByThings;
predicate cueVerb: VerbGroup x Lemma;

// After a noun, these make a verb whose `stem` ends in する.
define lightVerbs: cueVerb(Light,
  ["する", "できる", "出来る", "いたす", "致す", "なさる", "くださる", "下さる", "いただく",
   "頂く", "いただける", "頂ける"]);

// The other groups hold stems, and serve to convert between surface and base-form cases.
// The dictionary marks only those intransitive verbs that have a transitive partner.
define intransitiveVerbs: cueVerb(Intransitive,
  ["来る", "くる", "行く", "いく", "帰る", "戻る", "いる", "居る", "おる", "なる", "成る",
   "住む", "座る", "立つ", "寝る", "眠る", "起きる", "歩く", "走る", "泳ぐ", "飛ぶ", "働く",
   "勤める", "休む", "遊ぶ", "通う", "会う", "着く", "乗る", "入る", "出る", "生きる",
   "亡くなる", "困る", "驚く", "咲く", "輝く", "参加する", "出席する", "到着する", "出発する",
   "入院する", "結婚する", "卒業する", "活躍する", "来店する"]);
// Intransitive too, but their passive says that someone suffers by it: 雨に降られる.
define befallingVerbs: cueVerb(Befalling,
  ["降る", "死ぬ", "泣く", "逃げる", "騒ぐ", "先立つ", "居座る", "倒れる"]);
// Their own ニ is someone who receives.
define givingVerbs: cueVerb(Giving,
  ["渡す", "手渡す", "贈る", "送る", "与える", "配る", "届ける", "授ける", "捧げる", "預ける",
   "任す", "任せる", "託す", "課す", "貸す", "売る", "返す", "払う", "支払う", "教える",
   "伝える", "告げる", "勧める", "見せる", "支給する", "提供する", "授与する", "配布する",
   "送付する", "寄贈する", "寄付する", "付与する", "交付する", "提出する", "通知する",
   "報告する"]);
// Their own ニ is a goal, for nouns of which nothing is known.
define placingVerbs: cueVerb(Placing,
  ["置く", "おく", "入れる", "含む", "載せる", "乗せる", "積む", "貼る", "飾る", "書く", "描く",
   "刻む", "建てる", "植える", "埋める", "運ぶ", "移す", "並べる", "分ける", "選ぶ", "使う",
   "用いる", "設ける", "収める", "行う", "開く", "設置する", "掲載する", "記載する", "表示する",
   "収録する", "展示する", "保存する", "登録する", "指定する", "分類する", "使用する",
   "利用する", "適用する", "開催する"]);
// Their agent is often a thing: 雪に覆われる.
define actedByThingsVerbs: cueVerb(ActedByThings,
  ["囲む", "覆う", "おおう", "包む", "挟む", "襲う", "打つ", "轢く", "ひく", "はねる", "流す",
   "さらう", "追う", "押す", "揺る", "照らす", "阻む", "遮る", "守る", "支える", "癒す",
   "悩ます", "惹く", "恵む", "縛る", "飲む", "呑む", "刺す", "噛む", "影響する", "左右する",
   "圧倒する"]);

// For `markers`: a rank, a marker, and a `particle` that counts as it. では leaves the subject open,
// so it is no topic.
predicate cueMarker: Int x Lemma x Lemma;
define topicMarkers: cueMarker(10, "は", "は");
define topicMarkers: cueMarker(20, "も", "も");
define caseMarkers: cueMarker(30, "が", "が");
define caseMarkers: cueMarker(40, "を", "を");
define caseMarkers: cueMarker(50, "に", ["に", "には", "にも"]);
define caseMarkers: cueMarker(60, "と", "と");

// Any particle that ends in one of these markers counts as it too, as までに does.
predicate cueMarkerEnding: Lemma;
define caseMarkers: cueMarkerEnding(["が", "を", "に", "と"]);
