import assert from "node:assert/strict";
import { readPages } from "winnow";
import { dice } from "../support.ts";
import { assertRewrites, corpusOf, idsOf, site, textsOf, writer } from "./sites.ts";

Deno.test("dropSentences() takes strings literally and expressions as they are, in any case", async () => {
  await assertRewrites((text) => text.dropSentences(["(c) 2024", /^share\b/, "版权所有", "Like it? Tell us"]), [
    ["Rain is due. (C) 2024 Gazette.", "Rain is due."],
    ["Rain is due. Share this. We share a roof.", "Rain is due. We share a roof."],
    ["下雨了。版权所有，不得转载。", "下雨了。"],
    ["Rain is due. Like it? Tell us now. Bring a coat.", "Rain is due. Bring a coat."],
    "Plan c 2024 failed.",
  ]);
});

Deno.test("a row of ngrams() can be pasted into dropSentences()", async () => {
  const text = readPages(site(3, ({ sentence }) => `${sentence()} Sign up, today – it's “free”!`));
  const [{ ngram }] = await text.ngrams(5).rows();
  const cuts = await text.dropSentences(ngram).removed().rows();
  assert.deepEqual(cuts.map((cut) => cut.text), Array(3).fill("Sign up, today – it's “free”!"));
});

Deno.test("keepLanguages() goes by the text, whatever a page declares", async () => {
  const pages = readPages([
    { id: "en", language: "de", text: "The ferry will leave an hour earlier from Monday, and there is no late boat." },
    {
      id: "de",
      language: "en",
      text: "Die Fähre legt ab Montag eine Stunde früher ab, und das letzte Boot fällt aus.",
    },
    { id: "ja", text: "月曜日からフェリーは一時間早く出発し、最終便は運休になります。" },
    { id: "sw", text: "Serikali imetangaza kwamba kivuko kitaondoka saa moja mapema kuanzia Jumatatu. ".repeat(2) },
    { id: "none", text: "12 34" },
  ]);
  const kept = pages.keepLanguages(["de-AT", "JA"]);
  assert.deepEqual((await kept.toArray()).map((row) => [row.id, row.language]), [["de", "de"], ["ja", "ja"]]);
  assert.deepEqual((await kept.removed().rows()).map((cut) => cut.reason), [
    "in another language (en)",
    "in no known language",
    "in no known language",
  ]);
  for (const wrong of ["English", "jp", []]) {
    assert.throws(() => pages.keepLanguages(wrong), /ISO 639-1|name a language/);
  }
});

Deno.test("dropErrorPages() drops what a server sent instead, and keeps articles about it", async () => {
  const prose = writer(1).paragraph(14);
  const cases = [
    ["404 Not Found\nThe requested URL was not found on this server.", "error page"],
    ["Oops! That page can’t be found.\nIt looks like nothing was found at this location.", "error page"],
    ["502 Bad Gateway\nnginx", "error page"],
    ["Seite nicht gefunden\nZur Startseite", "error page"],
    ["页面不存在", "error page"],
    ["Sign in\nEmail\nPassword\nForgot your password?", "login page"],
    ["Just a moment...\nEnable JavaScript and cookies to continue", "bot check"],
    ["Please verify you are a human\nPress and hold the button.", "bot check"],
    [`404 Not Found\nA page not found is easy to mend. ${prose}`],
    [`${prose}\nForgot your password?`],
    ["Route 404 is closed tonight."],
    ["Error bars\nThey show the spread."],
  ];
  const pages = readPages(cases.map(([text], number) => ({ id: `${number}`, text })));
  const reasons = new Map((await pages.dropErrorPages().removed().rows()).map(({ id, reason }) => [+id, reason]));
  assert.deepEqual(cases.map((_, number) => reasons.get(number)), cases.map(([, reason]) => reason));
  assert.equal(await pages.dropErrorPages({ kinds: "login" }).removed().size(), 1);
});

Deno.test("dropSuspect() drops the pages that extraction doubts", async () => {
  const pages = readPages([{ id: "empty", html: "<div id=app></div>" }, {
    id: "full",
    html: `<p>${writer(1).paragraph(9)}`,
  }]);
  assert.deepEqual(await idsOf(pages.extract().dropSuspect()), ["full"]);
});

Deno.test("normalize() gives text one spelling, and keeps what spells or lays out something", async () => {
  await assertRewrites((text) => text.normalize(), [
    ["cafe\u0301 \u1112\u1161\u11ab", "café 한"],
    [" one\u00a0\u2003 two \r\n\r\n\r\nthree ", "one two\n\nthree"],
    ["\ufeffhy\u00adphen\u0000 zero\u200bwidth\u001b", "hyphen zerowidth"],
    "if x:\n    y\na\t\tb",
    "می\u200cخواهم 👩\u200d🔬 ﬁ ①",
  ]);
  await assertRewrites((text) => text.normalize({ form: "NFKC", spaces: false }), [["ﬁ  ①", "fi  1"]]);
  await assertRewrites((text) => text.normalize({ form: false, controls: false }), ["e\u0301\u00ad"]);
});

Deno.test("normalize() leaves any text in its form, and a second one changes nothing", async () => {
  const { pick, roll } = writer(3);
  const pieces = [..."ae <=\n\t\r\u00a0\u00ad\u0301\u0323\u0338\u200b\u0000\u2003éﬁ\u1112\u1161ก", "😀"];
  const texts = Array.from({ length: 2000 }, () => Array.from({ length: 1 + roll(8) }, () => pick(pieces)).join(""));
  for (const form of ["NFC", "NFKC", "NFD"]) {
    const once = await textsOf(corpusOf(texts).normalize({ form }));
    assert.deepEqual(once.filter((text) => text !== text.normalize(form)), []);
    const twice = await textsOf(corpusOf(once).normalize({ form }));
    assert.deepEqual(texts.filter((_, index) => once[index] !== twice[index]), []);
  }
});

Deno.test("filter() keeps the rows that pass a function, and names its reason", async () => {
  const pages = readPages([{ id: "a", text: "Rain.", stars: 5 }, { id: "b", text: "Sun.", stars: 1 }]);
  const liked = pages.filter((row) => Promise.resolve(row.stars > 3), { reason: "few stars" });
  assert.deepEqual(await idsOf(liked), ["a"]);
  assert.deepEqual((await liked.removed().rows()).map(({ id, reason }) => [id, reason]), [["b", "few stars"]]);
});

Deno.test("map() takes new text, fields to set, a whole row or a change in place", async () => {
  const pages = readPages([{ id: "a", text: "Rain is due.", stars: 5 }]);
  const cases = [
    [({ text }) => text.replace("Rain", "Snow"), { text: "Snow is due.", stars: 5 }],
    [({ text }) => ({ length: text.length }), { text: "Rain is due.", stars: 5, length: 12 }],
    [({ id, text }) => Promise.resolve({ id, text }), { text: "Rain is due." }],
    [(row) => void row.stars++, { text: "Rain is due.", stars: 6 }],
  ];
  for (const [change, row] of cases) assert.deepEqual(await pages.map(change).toArray(), [{ id: "a", ...row }]);
  await assert.rejects(pages.map(() => false).toArray(), /To drop pages, use filter\(\)/);
  await assert.rejects(pages.map(() => ({ id: "b" })).toArray(), /changed "id"/);
  await assert.rejects(pages.sentences().map(() => "Sun.").toArray(), /after sentences\(\)/);
  await assert.rejects(pages.tokenize().map(() => "Sun.").toArray(), /after tokenize\(\)/);
});

const SITES = Array.from(
  { length: 30 },
  (_, number) => site(1 + number % 9, ({ word }) => word(), `site${number}.example`),
)
  .flat();

Deno.test("sample() draws an exact number or share, by its seed and not by the order of pages", async () => {
  const drawn = await idsOf(readPages(SITES).sample(20));
  assert.deepEqual(drawn, SITES.map(({ id }) => id).filter((id) => drawn.includes(id)));
  assert.equal(drawn.length, 20);
  assert.deepEqual(await idsOf(readPages(SITES.toReversed()).sample(20)), drawn.toReversed());
  assert.notDeepEqual(await idsOf(readPages(SITES).sample(20, { seed: 1 })), drawn);
  const third = await idsOf(readPages(SITES).sample(1 / 3));
  assert.equal(third.length, SITES.length / 3);
  assert.ok(new Set(third).isSupersetOf(new Set(drawn)));
  assert.equal((await idsOf(readPages(SITES).sample(1000))).length, SITES.length);
});

Deno.test("sample() can draw whole sites", async () => {
  const rows = await readPages(SITES).sample(4, { by: "site" }).toArray();
  const sites = new Set(rows.map((row) => row.site));
  assert.equal(sites.size, 4);
  assert.equal(rows.length, SITES.filter(({ url }) => sites.has(new URL(url).host)).length);
});

Deno.test("split() keeps each site together, near the shares asked for, in any order of pages", async () => {
  for (let seed = 0; seed < 5; seed++) {
    const options = { test: 0.2, validation: 0.1, seed };
    const rows = await readPages(SITES).split(options).toArray();
    assert.equal(new Set(rows.map(({ site, split }) => `${site} ${split}`)).size, 30);
    const { test, validation } = Object.groupBy(rows, ({ split }) => split);
    // The largest site has 9 pages, and at most half of one lies across each border.
    assert.ok(Math.abs(test.length - 0.2 * rows.length) <= 4.5 && Math.abs(validation.length - 0.1 * rows.length) <= 9);
    assert.deepEqual(await readPages(SITES.toReversed()).split(options).toArray(), rows.toReversed());
  }
});

Deno.test("split() parts texts with no site by page, and says so when it cannot part one site", async () => {
  const tested = async (corpus) => (await corpus.toArray()).filter((row) => row.split === "test").length;
  assert.equal(await tested(corpusOf(Array(10).fill("Rain.")).split()), 2);
  const one = readPages(site(10, ({ word }) => word()));
  assert.equal(await tested(one.split({ by: "page" })), 2);
  assert.match((await one.split().funnel().rows()).at(-1).reason, /one site cannot be split/);
});

Deno.test("a typed phrase matches curly quotes, long dashes and accents in either form", async () => {
  await assertRewrites((text) => text.dropSentences([`Don't miss "our" sale - today`, "café news"]), [
    ["Don’t miss “our” sale – today. Rain is due.", "Rain is due."],
    ["More cafe\u0301 news. Rain is due.", "Rain is due."],
  ]);
});

Deno.test("dropErrorPages() keeps a short page that only shares a word with one", async () => {
  const kept = ["Gone\nA short poem about a ferry.", "If you forgot your password, open the settings and press Reset."];
  assert.deepEqual(await textsOf(corpusOf([...kept, "410 Gone", "Forgot your password?"]).dropErrorPages()), kept);
});

Deno.test("dropSentences() drops just what an expression matches, however it is built", async () => {
  const roll = dice(3), pick = (items) => items[roll(items.length)];
  const atoms = ["a", "b", "ab", " ", ".", "\\d", "\\x61", "\\u0062", "[(|a]", "(?:a|b1)", "(a(b))", "\\(", "😀"];
  const repeats = ["", "", "", "?", "*", "+", "{0,2}", "+?", "{2}"];
  const sequence = () => Array.from({ length: 1 + roll(4) }, () => pick(atoms) + pick(repeats)).join("");
  const word = () => Array.from({ length: 1 + roll(4) }, () => pick(["a", "b", "A", "1", "(", "😀"])).join("");
  const texts = Array.from({ length: 40 }, () => `x${word()} ${word()}`);
  for (let trial = 0; trial < 150; trial++) {
    const source = pick(["", "(?<!x)", "(?!b)"]) + sequence() + pick(["", "$", `|${sequence()}`]);
    const expression = new RegExp(source, pick(["i", "iu"]));
    const left = await textsOf(readPages(texts.map((text) => ({ text }))).dropSentences(expression));
    assert.deepEqual(left.filter(Boolean), texts.filter((text) => !expression.test(text)), source);
  }
});

Deno.test("dropSentences() gets through a line on which backtracking would never end", async () => {
  const line = "rain and sun ".repeat(20_000).trim();
  const patterns = [/^.*newsletter.*$/, /.*rain.*sun.*hail/, /sign\s+up/];
  await assertRewrites((text) => text.dropSentences(patterns), [
    line,
    [`Rain is due. Our ${line} Newsletter ${line}.\nBring a coat.`, "Rain is due.\nBring a coat."],
    [`Rain is due. Our ${line} sign\u00a0up.`, "Rain is due."],
  ]);
});

const extracted = (html) => readPages([{ id: "a", html }]).extract({ method: "all" });
const GERMAN = "Die Fähre zu den Inseln fährt ab Montag eine Stunde früher, und das letzte Boot fällt aus.";
const ENGLISH = "The ferry to the islands will leave an hour earlier from Monday, and the last boat is cancelled.";

Deno.test("keepLanguages() by block cuts the other language's paragraphs, and leaves code", async () => {
  const code = "# the name of the boat that you would like to take\nboat = 1";
  const html = `<p>${GERMAN}<p>${ENGLISH}<h2>Setup</h2><p>${ENGLISH}<pre>${code}</pre><h2>Debian</h2><p>${GERMAN}`;
  const [{ text, language }] = await extracted(html).keepLanguages("de", { by: "block" }).toArray();
  assert.deepEqual([text, language], [[GERMAN, code, "Debian", GERMAN].join("\n"), "de"]);
});

Deno.test("keepLanguages() by block drops a page with no such block, and works on plain text", async () => {
  const texts = [`Debian\n${ENGLISH}`, `${ENGLISH}\n${GERMAN}`];
  assert.deepEqual(await textsOf(corpusOf(texts).keepLanguages("de", { by: "block" })), [GERMAN]);
  assert.deepEqual(await textsOf(corpusOf(texts).keepLanguages("en", { by: "block" })), [texts[0], ENGLISH]);
});

Deno.test("no sentence ends inside a formula or code, so none is cut in half", async () => {
  const html = String.raw`<p>So <script type="math/tex">n! = x. Y</script> holds. Type <code>a ? B : C</code> there.`;
  assert.deepEqual((await extracted(html).sentences().toArray())[0].sentences, [
    "So $n! = x. Y$ holds.",
    "Type a ? B : C there.",
  ]);
  assert.deepEqual(await textsOf(extracted(html).dropSentences("holds")), ["Type a ? B : C there."]);
});
