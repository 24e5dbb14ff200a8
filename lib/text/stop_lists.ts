import { lowered, normalized } from "./spelling.ts";

/** The `stopword` package names its lists in ISO 639-3. */
const PACKAGE_NAMES = new Map(
  `af:afr ar:ara bg:bul bn:ben br:bre ca:cat cs:ces da:dan de:deu el:ell en:eng eo:epo es:spa et:est eu:eus fa:fas fi:fin
  fr:fra ga:gle gl:glg gu:guj ha:hau he:heb hi:hin hr:hrv hu:hun hy:hye id:ind it:ita ja:jpn ko:kor ku:kur la:lat lt:lit
  lv:lav mr:mar ms:msa my:mya nb:nob nl:nld nn:nob no:nob pa:panGu pl:pol pt:por ro:ron ru:rus sk:slk sl:slv so:som st:sot
  sv:swe sw:swa th:tha tl:tgl tr:tur uk:ukr ur:urd vi:vie yo:yor zh:zho zu:zul`
    .split(/\s+/).map((pair) => pair.split(":") as [string, string]),
);

/** The languages that have a stop list. */
export const LISTED_LANGUAGES: readonly string[] = [...PACKAGE_NAMES.keys()];

/** The 179 English stop words of NLTK's data, which extend Snowball's list. */
export const NLTK_ENGLISH: readonly string[] = `
  a about above after again against ain all am an and any are aren aren't as at be because been before being below
  between both but by can couldn couldn't d did didn didn't do does doesn doesn't doing don don't down during each
  few for from further had hadn hadn't has hasn hasn't have haven haven't having he her here hers herself him
  himself his how i if in into is isn isn't it it's its itself just ll m ma me mightn mightn't more most mustn
  mustn't my myself needn needn't no nor not now o of off on once only or other our ours ourselves out over own re s
  same shan shan't she she's should should've shouldn shouldn't so some such t than that that'll the their theirs
  them themselves then there these they this those through to too under until up ve very was wasn wasn't we were
  weren weren't what when where which while who whom why will with won won't wouldn wouldn't y you you'd you'll
  you're you've your yours yourself yourselves`.trim().split(/\s+/);

/** The package's English list has "he" but not "she", "do" but not "does", and "where" but not "when". */
const ENGLISH_GAPS = `she hers its ours yours theirs myself yourself herself itself ourselves yourselves themselves
  whom whose when why does doing having will shall so`.split(/\s+/);

const NORWEGIAN = "ikke ikkje ei ingen ingenting intet aldri verken hverken nei uten";

/** Lists disagree on these, even within one language, so they are all dropped or all kept. */
const NEGATIONS = new Map(Object.entries({
  af: "nie geen nooit niks niemand nee sonder",
  ar: "لا لم لن ليس ليست لست ليسوا غير بدون دون",
  bg: "не нито никога нищо никой няма без",
  bn: "না নয় নেই নাই নি",
  br: "ne n' ket ebet biken morse netra",
  ca: "no ni mai cap res ningú tampoc sense",
  cs: "ne není nejsou nebyl ani nikdy nic nikdo žádný bez",
  da: "ikke ej ingen intet ingenting aldrig hverken nej uden",
  de:
    "nicht nichts nie niemals niemand niemandem niemanden nirgends nein weder ohne kein keine keinem keinen keiner keines",
  el: "δε δεν μη μην όχι ούτε ποτέ χωρίς",
  en: "not no nor never neither none nobody nothing nowhere cannot n't",
  eo: "ne nek neniam nenio neniu sen",
  es: "no ni nunca jamás nada nadie ningún ninguno ninguna tampoco sin",
  et: "ei mitte pole ära ega ilma",
  eu: "ez gabe inoiz",
  fa: "نه نیست هرگز هیچ بدون",
  fi: "ei en et emme ette eivät eikä älä ilman",
  fr: "ne n n' pas non ni jamais rien aucun aucune nul nulle sans",
  ga: "ní níl níor nach nár ná gan",
  gl: "non nin nunca nada ninguén sen",
  gu: "ન ના નહિ નહીં નથી",
  ha: "ba babu kada",
  he: "לא אין אינו אינה בלי ללא",
  hi: "न ना नहीं मत बिना",
  hr: "ne ni niti nije nisu nisam nikad nikada ništa bez",
  hu: "nem ne sem se soha semmi senki nincs nélkül",
  hy: "ոչ չի չէ չեն երբեք առանց",
  id: "tidak tak bukan belum jangan tanpa tiada",
  it: "non no né mai niente nulla nessun nessuno nessuna senza",
  ja: "ない なかっ なく ず ぬ ん ません",
  ko: "안 못 아니 않다 없다",
  ku: "ne na nîne bê",
  la: "non ne nec neque numquam nihil nemo sine",
  lt: "ne nei nėra niekada niekas be",
  lv: "ne nē nav nekad nekas bez",
  mr: "न नाही नको नये",
  ms: "tidak tak bukan belum jangan tanpa tiada",
  my: "မ မဟုတ်",
  nb: NORWEGIAN,
  nl: "niet niets niks geen nooit niemand nergens noch nee zonder",
  nn: NORWEGIAN,
  no: NORWEGIAN,
  pa: "ਨਾ ਨਹੀਂ ਬਿਨਾਂ",
  pl: "nie ani nigdy nic nikt żaden żadna żadne żadnych bez",
  pt: "não nem nunca jamais nada ninguém nenhum nenhuma sem",
  ro: "nu nici niciodată nimic nimeni fără",
  ru: "не нет ни никогда ничего никто нельзя без",
  sk: "nie ani nikdy nič nikto žiadny bez",
  sl: "ne ni niso nisem niti nikoli nič nihče brez",
  so: "ma maya aan",
  st: "ha tjhe",
  sv: "inte icke ej ingen inget inga ingenting aldrig varken nej utan",
  sw: "si sio siyo hapana hakuna bila",
  th: "ไม่ ไม่ได้ ไม่ใช่ อย่า",
  tl: "hindi di wala walang huwag",
  tr: "değil yok hiç hiçbir asla hayır",
  uk: "не ні ніколи нічого ніхто немає нема без",
  ur: "نہ نہیں مت بغیر",
  vi: "không chưa chẳng đừng",
  yo: "kò kì má",
  zh: "不 没 没有 无 非 未 别 不是 沒 沒有 無",
  zu: "cha hhayi",
}));

/** The negations of a language. In English, so is every word that ends in "n't". */
export function negationsOf(language: string): string[] {
  return NEGATIONS.get(language)?.split(" ").map(normalized) ?? [];
}

/** Loads the `stopword` package, and gives a language's list with its negations, spelt as tokens are. */
export async function packageLists(): Promise<(language: string) => string[] | undefined> {
  const lists: Record<string, string[]> = (await import("stopword")).default;
  return (language) => {
    const name = PACKAGE_NAMES.get(language);
    if (!name) return undefined;
    // A few entries are numbers or phrases, or end in a stray comma.
    const words = lists[name].filter((word) => !/[\d\s,]/.test(word)).map((word) => lowered(normalized(word)));
    return [...words, ...negationsOf(language), ...language === "en" ? ENGLISH_GAPS : []];
  };
}
