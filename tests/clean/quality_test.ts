import assert from "node:assert/strict";
import { readPages } from "winnow";
import { textsOf, writer } from "./sites.ts";

const LINES = [
  "The ferry to the islands will leave an hour earlier from Monday, and the last boat home has been cancelled.",
  "Engineers found a crack in the landing stage during their yearly inspection of the harbour.",
  "They expect that repairs will take until spring, with work stopping whenever the wind is high.",
  "Pupils who cross every morning have been offered places on a minibus instead.",
  "Shopkeepers fear losing their evening trade, which carried many of them through last winter.",
  "A public meeting is planned for Thursday in the market hall.",
];
const ARTICLE = LINES.join("\n");
const times = (count, make, space = "\n") => Array.from({ length: count }, (_, number) => make(number)).join(space);
const { words } = writer(1);

async function reasonsFor(text, options) {
  return (await readPages([{ text }]).dropLowQuality(options).removed().rows()).map((cut) => cut.reason);
}

Deno.test("an ordinary article passes every set of rules unchanged", async () => {
  for (const rules of [undefined, "gopher", "c4", "fineweb"]) {
    assert.deepEqual(await textsOf(readPages([{ text: ARTICLE }]).dropLowQuality(rules)), [ARTICLE]);
  }
});

const BREACHES = {
  "Gopher minWords": LINES[0],
  "Gopher minMeanWordLength": `${ARTICLE}\n${times(150, (n) => ["a", "I", "the"][n % 3], " ")}`,
  "Gopher maxMeanWordLength": `${ARTICLE}\n${"x".repeat(700)}`,
  "Gopher maxHashes": `${ARTICLE}\n${times(12, () => `#${words(1)}`, " ")}`,
  "Gopher maxEllipses": ARTICLE.replaceAll(/ (?=[ai])/g, "... "),
  "Gopher maxBulletLines": ARTICLE.replaceAll(/^/gm, "• "),
  "Gopher maxEllipsisLines": ARTICLE.replaceAll(/\.$/gm, "…"),
  "Gopher minAlphabeticWords": `${ARTICLE}\n${times(30, (n) => 1000 + n, " ")}`,
  "Gopher minStopWords": "Cheap flights, best hotel deals, weekend city breaks, family holidays, travel insurance. "
    .repeat(5),
  "Gopher maxRepeatedParagraphs": `${ARTICLE}${"\n\nMore".repeat(3)}`,
  "Gopher maxRepeatedParagraphCharacters": `${ARTICLE}\n\n${ARTICLE}\n\nOne\n\nTwo`,
  "Gopher maxRepeatedLines": `${ARTICLE}${"\nMore".repeat(5)}`,
  "Gopher maxRepeatedLineCharacters": `${ARTICLE}\n${LINES[0]}\n${LINES[1]}`,
  "Gopher maxTop2grams": `${ARTICLE}\n${times(20, () => `cheap flights ${words(1)}`, " ")}`,
  "Gopher maxRepeated5grams": `${ARTICLE} ${LINES[0]} ${LINES[1]}`,
  "C4 maxWordLength": `${ARTICLE}\nIt said ${"x".repeat(1001)}.`,
  "C4 unpunctuatedLines": `${ARTICLE}\nMore from the harbour`,
  "C4 minLineWords": `${ARTICLE}\nThank you.`,
  "C4 javascriptLines": `${ARTICLE}\nPlease enable JavaScript to comment.`,
  "C4 policyLines": `${ARTICLE}\nThis site uses cookies.`,
  "C4 citations": `${ARTICLE}[12]`,
  "C4 maxLoremIpsum": `${ARTICLE}\nLorem ipsum dolor sit amet.`,
  "C4 maxCurlyBrackets": `${ARTICLE}\nDear {name}, welcome aboard.`,
  "C4 minSentences": LINES.slice(0, 4).join("\n"),
  "FineWeb minPunctuatedLines": ARTICLE.replaceAll(".", ""),
  "FineWeb maxShortLines": `${ARTICLE}\n${times(13, () => words(3))}`,
  "FineWeb maxDuplicateCharacters": `${ARTICLE}\n${LINES[5]}`,
  "FineWeb maxLineBreaks": times(9, () => `${"x".repeat(30)} ${words(1)}.`),
};

Deno.test("each rule names itself in its cut, and that name turns it off", async () => {
  for (const [reason, text] of Object.entries(BREACHES)) {
    const [set, rule] = reason.split(" ");
    assert.deepEqual(await reasonsFor(text, set.toLowerCase()), [reason]);
    assert.ok(!(await reasonsFor(text, { rules: set.toLowerCase(), [rule]: false })).includes(reason), reason);
  }
});

Deno.test("a limit can be moved, or applied alone, and the cut gives the page's figure", async () => {
  assert.deepEqual(await reasonsFor(LINES[0], { rules: "gopher", minWords: 20 }), []);
  const [cut] = await readPages([{ text: LINES[0] }]).dropLowQuality({ rules: [], maxWords: 19 }).removed().rows();
  assert.deepEqual([cut.reason, cut.detail], ["Gopher maxWords", "20 is over 19"]);
  assert.throws(() => readPages([]).dropLowQuality({ minWord: 3 }), /Did you mean "minWords"/);
});

Deno.test("C4 takes lines and markers out of a page, and FineWeb spares its unpunctuated lines", async () => {
  const page = readPages([{ text: `More from the harbour\n${ARTICLE}[citation needed]\nRead our privacy policy.` }]);
  assert.deepEqual(await textsOf(page.dropLowQuality("c4")), [ARTICLE]);
  assert.deepEqual(await textsOf(page.dropLowQuality()), [`More from the harbour\n${ARTICLE}`]);
});

Deno.test("an index in marked code is no citation", async () => {
  const html = `<p>${LINES.join("<p>")}<pre>first = rows[0] + int[]</pre>`;
  const [text] = await textsOf(readPages([{ html }]).extract({ method: "all" }).dropLowQuality());
  assert.ok(text.endsWith("first = rows[0] + int[]"), text);
});

/** Words of each script's own shape and length, and how it ends a sentence. */
const SCRIPTS = {
  Finnish: ["aeiouyäöhjklmnprstv", 14, " ", "."],
  Vietnamese: ["ăâđêôơưàáảãạnght", 2, " ", "."],
  Russian: ["абвгдежзиклмнопрсту", 6, " ", "."],
  Greek: ["αβγδεζηθικλμνξοπρστ", 6, " ", ";"],
  Arabic: ["ابتثجحخدذرزسشصعفقكلمن", 4, " ", "؟"],
  Hindi: ["कखगघचछजटडतथदधनपबभमयरलवसह", 3, " ", "।"],
  Armenian: ["աբգդեզէըթժիլխծկհ", 6, " ", "։"],
  Amharic: ["ሀለሐመሠረሰሸቀበተቸነአከወ", 3, " ", "።"],
  Korean: ["가나다라마바사아자차카타파하고노도로모보소오", 2, " ", "."],
  Chinese: ["的一是不了人我在有他这中大来上国个到说们为子和你地出道也时年得就那要下以生会自", 2, "", "。"],
  Thai: ["กขคงจชดตถทนบปผพมยรลวสหอาเแโ", 5, "", ""],
};

Deno.test("no rule rejects a text for its language or its script", async () => {
  const { pick } = writer(2);
  for (const [language, [letters, length, space, stop]] of Object.entries(SCRIPTS)) {
    const word = () => times(length, () => pick(letters), "");
    const text = times(8, () => times(18, word, space) + stop);
    for (const rules of ["gopher", "c4", "fineweb"]) assert.deepEqual(await reasonsFor(text, rules), [], language);
  }
});

Deno.test("the share of repeated n-grams counts no spaces", async () => {
  // The second "aa bb cc dd ee" has 10 letters, and the text 40 characters.
  const text = readPages([{ text: "aa bb cc dd ee ffff ggggg aa bb cc dd ee" }]);
  const [{ detail }] = await text.dropLowQuality({ rules: [], maxRepeated5grams: 0 }).removed().rows();
  assert.equal(detail, "0.25 is over 0");
});
