/** What the point after an abbreviation can mean. */
export type Abbreviation =
  /** It leads into the next word, as in "Dr. Okoro", and never ends a sentence. */
  | "leading"
  /** It is an abbreviation only before a number, as in "No. 5". */
  | "numbering"
  /** It may also end a sentence, as "Inc." does. */
  | "trailing";

function listed(words: string): string[] {
  return words.trim().split(/\s+/);
}

const LEADING = `
  Mr Mrs Ms Mx Messrs Dr Drs Prof Profs Rev Fr Hon Pres Gov Sen Sens Rep Reps Gen Col Maj Capt Cpt Lt Lieut Sgt Cpl
  Pvt Pfc Wm Adm Cmdr Brig Supt Insp Det Atty Asst Amb Msgr Mt Ft MR MRS DR PROF e.g E.g i.e I.e eg ie vs Vs v cf Cf viz
  Hr Hrn Dipl Ing Mag Pfr bzw vgl Vgl sog z.B Z.B zB d.h D.h bspw ggf evtl inkl exkl zzgl bzgl insb ehem geb gest
  Mme Mmes Mlle MM Mgr Ste Sra Sras Srta Sres Dra Dña Lic Avda Sig Dott Avv dott dhr mevr mw bijv bv zgn zg drs vnl evt m.in np tzw tzn tj ul
  o.a m.b.t i.p.v t.o.v d.w.z m.n i.v.m a.d.h.v t.a.v p.ex p.ej t.ex bl.a f.eks напр
  dr prof mr mrs т.е ул проф`;

const NUMBERING = `
  no nos nr núm fig figs vol vols p pp ch chap sec sect art para eq ref tab ver ed est op ext tel ca c approx min max
  abs abb bd kap rn az pag pág blz str jan feb mar apr jun jul aug sep sept oct okt nov dec dez rs eqn eqns stat rte mind стр рис`;

const TRAILING = `
  Inc Corp Co Cos Ltd Bros Pty Plc Mfg Assn Dept Univ Inst Govt Jr Sr Esq Ph.D PhD St Ave Blvd Rd Hwy Sq Apt Dist INC CORP CO
  LTD etc al approx esp incl dept govt misc resp ibid ed eds ft lb lbs oz qt pt tsp tbsp Tbsp hr hrs yr yrs mo sq
  Jan Feb Apr Aug Sep Sept Oct Nov Dec Mon Tue Tues Thu Thur Thurs Fri
  Ala Ariz Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La Md Mass Mich Minn Miss Mo Mont Neb Nev Okla Ore Pa Tenn Tex Va Vt
  Wash Wis Wyo usw ca Ca Mio Mrd Str Nr Abs Hrsg Jh Chr Std ff dt engl lat allg einschl assoc gem lt ecc enz Ud Uds гг тыс им`;

const ABBREVIATIONS = new Map<string, Abbreviation>([
  ...listed(NUMBERING).flatMap((word) => [word, word.toUpperCase(), word[0].toUpperCase() + word.slice(1)])
    .map((word) => [word, "numbering"] as const),
  ...listed(TRAILING).map((word) => [word, "trailing"] as const),
  ...listed(LEADING).map((word) => [word, "leading"] as const),
]);

/** The length of the longest word that can be an abbreviation. */
export const LONGEST_ABBREVIATION = 9;

const INITIALS = /^(?:\p{Lu}|(?:\p{L}{1,2}\.-?)+\p{L}|\p{Lu}\p{L}{0,3}\.-?\p{Lu}\p{L}{0,2})$/u;

/** What kind of abbreviation a word is, given without its last point. Initials such as "J" and "U.S" are trailing. */
export function abbreviationKind(word: string): Abbreviation | undefined {
  const kind = ABBREVIATIONS.get(word);
  return kind ?? ((word.length === 1 || word.includes(".")) && INITIALS.test(word) ? "trailing" : undefined);
}

/** Words whose capital shows that a sentence starts, since they are not names. */
export const SENTENCE_STARTERS: ReadonlySet<string> = new Set(listed(`
  The A An This That These Those There Here It Its He She We They I You His Her Our Their My Your But And Or So Yet If
  When While Where What Why How Who Which As At In On By For From With Without To Of After Before Although Though Because
  Since Until Unless However Meanwhile Moreover Also Then Now Thus Still Instead Both Each Every Some Many Most Other
  Others Such All Any No Not One Only Under Among Despite During According Last Is Are Was Were Do Does Did Can Please Let
  Even Once Another Today Yesterday Earlier Later Mr Mrs Ms See Use Add Just Nobody Nothing Everyone Everything Someone Something
  Several Neither Perhaps Sometimes Finally Therefore Have Has Had
  Der Die Das Den Dem Ein Eine Er Sie Es Wir Ich Ihr Und Aber Doch Denn Auch Dann Dabei Damit Diese Dieser Dieses Im Am Mit
  Nach Bei Für Wenn Wie Wer Le Les Il Elle Ils Nous Je Ce Cette Mais Un Une Dans Los Las Pero En`));

/** German words after which a number with a point is an ordinal, as in "am 3. Mai". */
export const BEFORE_ORDINALS: ReadonlySet<string> = new Set(listed(`
  am im vom zum zur beim ins der die das den dem des ein eine einen einem einer sein seine seinen seinem seiner ihr ihre
  ihren ihrem ihrer unser unsere unserem jeden jedem jeder`));

/** German words before which a number with a point is an ordinal. */
export const AFTER_ORDINALS: ReadonlySet<string> = new Set(listed(`
  Januar Jänner Februar März April Mai Juni Juli August September Oktober November Dezember Jan Feb Aug Sep Sept Okt Nov
  Dez Jahrhundert Jahrhunderts Platz Klasse Auflage Liga Bundesliga Spieltag Minute Quartal Geburtstag Advent`));
