// Kinds of word, which 910 sentences are too few to teach. A language model wrote these lists.

define kind(i,Title) if lower(word(i)) in {
  "president", "minister", "premier", "senator", "governor", "mayor", "judge", "justice", "king",
  "queen", "prince", "general", "colonel", "ambassador", "secretary", "director", "chief", "head",
  "leader", "professor", "officer", "attorney", "manager", "executive"};
define kind(i,Title) if lower(word(i)) matches
  "(mrs?|ms|dr|sen|rep|gov|gen|col|lt|sgt|capt|adm|rev|prof)\.?|chair(wo)?man|spokes(wo)?man";

define kind(i,Body) if lower(word(i)) in {
  "company", "group", "bank", "agency", "association", "administration", "department", "ministry",
  "office", "bureau", "service", "commission", "committee", "council", "congress", "senate",
  "court", "party", "union", "university", "college", "institute", "school", "center", "museum",
  "army", "navy", "guard", "police", "government", "press", "news", "times", "radio", "television",
  "network", "airlines", "society", "foundation"};
define kind(i,Body) if lower(word(i)) matches
  "(inc|corp|co|ltd)\.?|forces?";

define kind(i,Ground) if lower(word(i)) in {
  "city", "county", "state", "province", "district", "region", "republic", "river", "sea", "ocean",
  "bay", "gulf", "beach", "valley", "park", "forest", "square", "street", "airport", "base", "fort",
  "port", "cape", "san"};
define kind(i,Ground) if lower(word(i)) matches
  "islands?|lakes?|mount(ains?)?|st\.|(north|south)?(east|west)?(ern)?";

define kind(i,State) if capital(i) & lower(word(i)) in {
  "alabama", "alaska", "arizona", "arkansas", "california", "colorado", "connecticut", "delaware",
  "florida", "georgia", "hawaii", "idaho", "illinois", "indiana", "iowa", "kansas", "kentucky",
  "louisiana", "maine", "maryland", "massachusetts", "michigan", "minnesota", "mississippi",
  "missouri", "montana", "nebraska", "nevada", "hampshire", "jersey", "york", "carolina", "dakota",
  "ohio", "oklahoma", "oregon", "pennsylvania", "tennessee", "texas", "utah", "vermont", "virginia",
  "wisconsin", "wyoming"};
define kind(i,State) if capital(i) & lower(word(i)) matches
  "(ala|ariz|ark|calif|colo|conn|del|fla|ga|ill|ind|kan|ky|la|md|mass|mich|minn|miss|mo|mont|neb|nev|okla|ore|pa|tenn|vt|va|wash|wis|wyo|n\.[cdhjmy]|s\.[cd]|r\.i|w\.va|d\.c)\.?";

define kind(i,Country) if lower(word(i)) in {
  "america", "canada", "mexico", "cuba", "panama", "brazil", "argentina", "chile", "peru",
  "colombia", "venezuela", "britain", "england", "ireland", "france", "germany", "italy", "spain",
  "portugal", "greece", "belgium", "netherlands", "switzerland", "austria", "sweden", "norway",
  "denmark", "finland", "poland", "hungary", "romania", "bulgaria", "yugoslavia", "russia",
  "ukraine", "turkey", "israel", "lebanon", "syria", "jordan", "iraq", "iran", "egypt", "libya",
  "algeria", "morocco", "nigeria", "kenya", "africa", "india", "pakistan", "afghanistan", "china",
  "japan", "korea", "taiwan", "vietnam", "thailand", "indonesia", "philippines", "australia",
  "europe", "asia"};
define kind(i,Country) if lower(word(i)) matches
  "u\.s\.?";

define kind(i,Capital) if lower(word(i)) in {
  "washington", "ottawa", "havana", "london", "dublin", "paris", "bonn", "berlin", "rome", "madrid",
  "lisbon", "athens", "brussels", "geneva", "vienna", "stockholm", "oslo", "helsinki", "warsaw",
  "prague", "budapest", "belgrade", "moscow", "kiev", "ankara", "jerusalem", "beirut", "damascus",
  "amman", "baghdad", "tehran", "cairo", "delhi", "beijing", "tokyo", "seoul", "hanoi", "bangkok",
  "manila"};

define kind(i,Time) if lower(word(i)) in {
  "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
  "november", "december"};
define kind(i,Time) if lower(word(i)) matches
  "(mon|tues|wednes|thurs|fri|satur|sun)day|(jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.?";

define kind(i,Small) if capital(i) & lower(word(i)) in {
  "the", "a", "an", "in", "on", "at", "for", "by", "but", "and", "it", "he", "she", "they", "we",
  "i", "this", "after", "when", "as", "if"};
