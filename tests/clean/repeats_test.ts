import assert from "node:assert/strict";
import { readPages } from "winnow";
import { site, textsOf, writer } from "./sites.ts";

const SLOGAN = "Sign up for our morning briefing and never miss a story.";
const QUOTATION = '"We will mend the sea wall before the autumn tides, whatever it costs," the mayor said.';
const NAMES = [
  "Ann Lee",
  "Jean-Luc de la Tour",
  "Dr. Priya N. Rao",
  "Siobhán O'Neill",
  "Bo Chen",
  "Maria van der Berg",
];
const TOPICS = ["housing", "local schools", "food and drink", "the harbour", "weather"];
const dateOf = ({ pick, roll }) => `${pick(["March", "June", "October"])} ${1 + roll(28)}, ${2019 + roll(6)}`;

/** Checks that just the text between ⟦ and ⟧ goes from a site's pages. */
async function assertDrops(size, make, options) {
  const marked = site(size, make);
  const rows = marked.map((row) => ({ ...row, text: row.text.replace(/[⟦⟧]/g, "") }));
  const left = await textsOf(readPages(rows).dropRepeats(options));
  assert.deepEqual(left, marked.map(({ text }) => text.replace(/⟦[^⟧]*⟧/g, "")));
}

/** What `dropRepeats()` cuts from pages of HTML, each text once. */
async function cutFrom(size, make) {
  const pages = site(size, (write, number) => ({ html: make(write, number) }));
  const cuts = await readPages(pages).extract({ method: "all" }).dropRepeats().removed().rows();
  return [...new Set(cuts.filter(({ step }) => step === "dropRepeats").map(({ text }) => text))];
}

Deno.test("a repeat goes from every page, the first included, and the rest of its line stays", async () => {
  await assertDrops(8, ({ paragraph }) => `⟦${SLOGAN}\n⟧${paragraph()}`);
  await assertDrops(8, ({ paragraph }) => `${paragraph()}⟦ ${SLOGAN}⟧\n${paragraph()}`);
  await assertDrops(8, ({ paragraph }) => `${paragraph()} ⟦${SLOGAN} ⟧${paragraph()}`);
  await assertDrops(8, ({ paragraph, name, words }) => `${name()} ${words(5)}⟦ | The Harbour Gazette⟧\n${paragraph()}`);
});

Deno.test("a long repeat goes from inside a sentence, where a page has no full stops", async () => {
  const notice =
    "this site and its partners store cookies on your device to measure visits and choose the adverts you see";
  await assertDrops(8, ({ words }) => `${words(30)} ⟦${notice} ⟧${words(30)}`);
});

Deno.test("short titles and labels go", async () => {
  for (const label of ["Advertisement", "Share this story", "The Harbour Gazette: news to steer by", "广告"]) {
    await assertDrops(8, ({ paragraph }) => `${paragraph()}\n⟦${label}\n⟧${paragraph()}`);
  }
});

const TEMPLATES = {
  "Posted by {…}": (write) => `Posted by ${write.pick(NAMES)} on ${dateOf(write)}`,
  "By {…}": ({ pick }) => `By ${pick(NAMES)}`,
  "Photo: {…}": ({ name }) => `Photo: ${name()} ${name()}`,
  "{…} comments": ({ roll }) => `${2 + roll(500)} comments`,
  "Filed under {…}": ({ pick }) => `Filed under ${pick(TOPICS)}`,
  "Read {…} more stories about {…}": ({ roll, pick }) => `Read ${2 + roll(90)} more stories about ${pick(TOPICS)}`,
  "Contact {…} at the {…} desk.": ({ pick }) => `Contact ${pick(NAMES)} at the ${pick(TOPICS)} desk.`,
  "Veröffentlicht am {…}": ({ roll }) => `Veröffentlicht am ${1 + roll(28)}. März ${2019 + roll(6)}`,
  "Автор: {…}": ({ pick }) => `Автор: ${pick(["Анна Петрова", "Иван Орлов", "Ольга Ким"])}`,
  "责任编辑：{…}": ({ pick }) => `责任编辑：${pick(["王小明", "李华", "张伟", "陈静怡"])}`,
  "本文由{…}发布于{…}": ({ pick, roll }) =>
    `本文由${pick(["王小明", "李华", "张伟"])}发布于2024年${1 + roll(12)}月${1 + roll(28)}日`,
  "{date}": (write) => `${write.pick(NAMES)}, ${dateOf(write)}`,
};

for (const [phrase, fill] of Object.entries(TEMPLATES)) {
  Deno.test(`the template "${phrase}" goes in every filling, and is one row`, async () => {
    await assertDrops(20, (write) => `${write.paragraph()}⟦\n${fill(write)}⟧`);
    const rows = await readPages(site(20, (write) => `${write.paragraph()}\n${fill(write)}`)).repeats().rows();
    assert.deepEqual(rows.map((row) => row.phrase.replace(" on {…}", "")), [phrase]);
  });
}

Deno.test("a template goes whatever its slot holds, if the rest of it is long", async () => {
  await assertDrops(
    10,
    ({ paragraph, words }) => `${paragraph()}⟦\nThe post ${words(6)} appeared first on Harbour News.⟧`,
  );
  await assertDrops(
    10,
    ({ paragraph, words }) =>
      `${paragraph()} ⟦Order before noon and we will send your ${
        words(2)
      } the same day, packed in card. ⟧${paragraph()}`,
  );
});

Deno.test("repeats go from text without spaces", async () => {
  for (const slogan of ["关注我们的微信公众号，获取更多精彩内容。", "無断転載を禁じます。"]) {
    await assertDrops(8, ({ chinese }) => `${chinese()}⟦${slogan}⟧\n${chinese()}`);
  }
  await assertDrops(8, ({ chinese }) => `${chinese()}⟦\nติดตามข่าวสารล่าสุดได้ที่เว็บไซต์ของเรา⟧`);
});

Deno.test("a phrase needs five pages and a fifth of its site, however often one page says it", async () => {
  const onPages = (count, mark) => ({ paragraph }, number) =>
    paragraph() + (number < count ? mark(`\n${SLOGAN}\n${SLOGAN}`) : "");
  const [stays, goes] = [(text) => text, (text) => `⟦${text}⟧`];
  await assertDrops(4, onPages(4, stays));
  await assertDrops(5, onPages(5, goes));
  await assertDrops(40, onPages(7, stays));
  await assertDrops(40, onPages(8, goes));
  await assertDrops(40, onPages(3, goes), { minPages: 3, minShare: 0 });
});

Deno.test("each site is judged by its own pages", async () => {
  const make = ({ paragraph }) => `${paragraph()}\n${SLOGAN}`;
  const rows = [...site(5, make, "large.example"), ...site(4, make, "smaller.example")];
  const left = await textsOf(readPages(rows).dropRepeats());
  assert.deepEqual(left.map((text) => text.includes(SLOGAN)), [...Array(5).fill(false), ...Array(4).fill(true)]);
});

Deno.test("a quotation that some articles share stays", async () => {
  await assertDrops(20, ({ paragraph }, n) => `${paragraph()}\n${n < 6 ? `${QUOTATION}\n` : ""}${paragraph()}`);
});

Deno.test("idioms stay, and so do sentences and headings that merely start alike", async () => {
  const idioms = [
    ({ words }) => `At the end of the day, ${words(7)}.`,
    ({ words, name }) => `${name()} ${words(3)} on the other hand ${words(5)}.`,
    ({ words }) => `It is important to note that ${words(9)}.`,
    () => "Time will tell.",
  ];
  for (const idiom of idioms) {
    await assertDrops(12, (write) => `${write.paragraph()} ${idiom(write)} ${write.sentence()}`);
  }
  const lines = [
    ({ name }) => `How to ${name()} a ${name()}`,
    ({ name, words }) => `${name()} ${words(2)} include:`,
    ({ word }) => `Source code: Lib/${word()}.py`,
  ];
  for (const line of lines) {
    await assertDrops(12, (write) => `${write.paragraph()}\n${line(write)}\n${write.paragraph()}`);
  }
});

Deno.test("a sentence that shares a few words with a repeat is not taken for it", async () => {
  await assertDrops(
    20,
    ({ paragraph }, number) =>
      number < 14
        ? `${paragraph()}⟦\nYou can opt out at any time in your settings.⟧`
        : `${paragraph()} You can ${
          number < 17 ? "reach out to the insurer to see if your trip is" : "be"
        } covered${number}.`,
  );
});

Deno.test("table cells, code and specifications stay in plain text", async () => {
  const blocks = [
    ({ roll }) => `Size\tIn stock\tPrice\nSmall\tYes\t${roll(90)}\nLarge\tNo\t12`,
    ({ roll }) => `| Size | In stock |\n| --- | --- |\n| Small | Yes |\n| ${roll(90)} | No |`,
    ({ word }) => `import numpy as np\nfor line in lines:\n    print(line)\nresult = ${word()}(data)\nreturn result`,
    () => "```\nmake install\n```",
    ({ roll }) => `Weight: ${1 + roll(9)} kg\nMaterial: Stainless steel\nWarranty: 2 years\nColour: Black`,
    ({ roll }) => `Weight\n${1 + roll(9)} kg\nMaterial\nStainless steel\nBlade length\n${roll(90)} mm`,
    ({ roll, words }) =>
      `Ingredients\n- ${2 + roll(4)} eggs\n- ${words(2)}\n- ${words(2)}\n- Salt and pepper\n- ${words(3)}`,
    ({ pick, roll }) => `Colour: ${pick(["Red", "Blue"])}\nMade in Italy\nOnly £${roll(90)}.50`,
    ({ sentence }) => `Step 1\n${sentence()}\nStep 2\n${sentence()}\nNote\n${sentence()}`,
    ({ roll }) => `Preheat the oven to ${300 + 25 * roll(5)} degrees.`,
  ];
  for (const block of blocks) {
    await assertDrops(12, (write) => `${write.paragraph()}\n${block(write)}\n${write.paragraph()}⟦\n${SLOGAN}⟧`);
  }
});

Deno.test("what a page marks as a table, code, its own list or a section's heading stays", async () => {
  const cut = await cutFrom(
    8,
    ({ paragraph, words }) =>
      `<p>${paragraph()}<h2>How it works</h2><p>${paragraph()}
    <table><tr><th>Finish<td>Oiled by hand<tr><th>Handle<td>${words(2)}</table><pre>make all</pre>
    <ul><li>${words(3)}<li>Safe in the dishwasher<li>${words(3)}</ul><p>${paragraph()}
    <h3>Newsletter</h3><p>${SLOGAN}`,
  );
  assert.deepEqual(cut, ["Newsletter", SLOGAN]);
});

Deno.test("options, notes and headings that a manual's pages share stay, and its closing line goes", async () => {
  const cut = await cutFrom(
    10,
    ({ paragraph, word, roll }, number) =>
      `<main><p>This release fixes several bugs in version 1.${roll(99)}.<h2>Synopsis</h2><pre>${word()} --quiet</pre>
    <h2>Description</h2><p>${paragraph()}${number < 6 ? "<p class=stab>Available on Unix only." : ""}
    <h2>Options</h2><dl><dt>--quiet<dd>Print no messages at all. The exit status still tells what happened.</dl>
    <h2>Notes</h2><p>${paragraph()}</main><p class=foot>${SLOGAN}`,
  );
  assert.deepEqual(cut, [SLOGAN]);
});

Deno.test("a real sentence on a third of the pages stays, among an article's paragraphs or inside one", async () => {
  const fact = "The harbour was closed to all shipping for the whole of the winter.";
  const inside = ({ paragraph }, number) => `${paragraph()} ${number < 6 ? `${fact} ` : ""}${paragraph()}`;
  await assertDrops(18, inside);
  const pages = site(18, ({ paragraph }, number) => ({
    html: `<article><p>${paragraph()}${number < 6 ? `<p>${fact}` : ""}<p>${paragraph()}<p>${paragraph()}</article>`,
  }));
  assert.equal(
    (await textsOf(readPages(pages).extract().dropRepeats())).filter((text) => text.includes(fact)).length,
    6,
  );
});

Deno.test("an article keeps its opening, which goes from the pages that show it as a teaser", async () => {
  const opening = "The lifeboat put out at dawn to reach a trawler that had lost its rudder off the point.";
  for (const space of [" ", "\n"]) {
    await assertDrops(
      10,
      ({ paragraph }, number) =>
        number === 3 ? `${opening}${space}${paragraph()}\n${paragraph()}` : `${paragraph()}⟦\n${opening}⟧`,
    );
  }
});

Deno.test("so it does when the opening is in short sentences, or the teaser stands inside other articles", async () => {
  const opening = "One year? Five years? Try a mere week, says the harbour master of the repairs.";
  await assertDrops(
    10,
    ({ paragraph }, number) =>
      number === 3 ? `${opening} ${paragraph()}` : `${paragraph()}\n⟦Read also: ${opening}\n⟧${paragraph()}`,
  );
});

Deno.test("an article saved many times is not its own boilerplate, even without dedupe()", async () => {
  const article = writer(1).paragraph(8);
  await assertDrops(10, ({ paragraph }, number) => number < 6 ? article : paragraph());
});

Deno.test("pages that are written to a formula keep it, and lose the slogan beside it", async () => {
  await assertDrops(
    8,
    ({ name }, n) => `The ${name()} ferry was ${n + 2} hours late at the pier on the day.⟦\n${SLOGAN}⟧`,
  );
});

Deno.test("a product's properties stay, also below all of its text", async () => {
  await assertDrops(
    12,
    ({ paragraph, name, roll }) => `${paragraph()}\nISBN: ${roll(1e9)}\nPublisher: ${name()}\nPages: ${roll(900)}`,
  );
});

function gazette() {
  return readPages(site(10, (write, number) =>
    [
      `Posted by ${write.pick(NAMES)} on ${dateOf(write)}`,
      write.paragraph(),
      ...number < 6 ? [`${SLOGAN} All rights reserved.`] : [],
    ].join("\n")));
}

Deno.test("repeats() gives whole phrases with their site, pages, share and an example", async () => {
  const [byline, footer, ...others] = await gazette().repeats().rows();
  assert.deepEqual([byline.pages, byline.share, others], [10, 1, []]);
  const { example, ...figures } = footer;
  const phrase = `${SLOGAN} All rights reserved.`;
  assert.deepEqual(figures, {
    phrase,
    site: "gazette.example",
    pages: 6,
    share: 0.6,
    spared: 0,
    why: "",
    words: 6 * 14,
    id: "gazette.example/0",
  });
  assert.ok(/^….+ ¶ ⟦/.test(example) && example.endsWith(`⟦${phrase}⟧`), example);
});

Deno.test("chosen rows go, spared phrases stay, and the choice survives in the recipe", async () => {
  const text = gazette();
  const [byline, footer] = await text.repeats().rows();
  const cases = [
    [[footer], "byline"],
    [{ only: byline }, "slogan rights"],
    [{ only: /rights/ }, "byline slogan"],
    [{ keep: [byline] }, "byline"],
    [{ keep: ["all rights reserved", "Posted by {…}"] }, "byline rights"],
    [[], "byline slogan rights"],
    [[{ ...footer, site: "another.example" }], "byline slogan rights"],
  ];
  const signs = Object.entries({ byline: "Posted by", slogan: SLOGAN, rights: "All rights" });
  for (const [choice, left] of cases) {
    const recipe = JSON.parse(JSON.stringify(text.dropRepeats(choice).recipe()));
    const texts = (await textsOf(text.withRecipe(recipe))).join("\n");
    assert.equal(signs.filter(([, sign]) => texts.includes(sign)).map(([name]) => name).join(" "), left);
  }
});

Deno.test("repeats() counts the pages that a phrase goes from, and says why it stays on the others", async () => {
  const text = readPages(site(10, ({ paragraph }, n) => `${paragraph()}\n${n < 3 ? `Offer\t${SLOGAN}` : SLOGAN}`));
  const [{ pages, spared, why }] = await text.repeats().rows();
  assert.deepEqual([pages, spared, why], [7, 3, "it is in a table"]);
  assert.equal((await text.dropRepeats().removed().rows()).length, 7);
});

Deno.test("a string in only drops a repeat that was taken for content", async () => {
  const make = (mark) => ({ paragraph }) => `${paragraph()}\n${mark(`${QUOTATION}\n`)}${paragraph()}`;
  const some = (mark) => (write, number) => number < 6 ? make(mark)(write) : write.paragraph();
  await assertDrops(20, some((text) => `⟦${text}⟧`), { only: "mend the sea wall" });
});

Deno.test("rows of pages in place of rows of repeats() get one short message", async () => {
  const rows = await gazette().toArray();
  assert.throws(
    () => gazette().dropRepeats({ only: rows }),
    ({ message }) => message.length < 250 && /repeats\(\)/.test(message),
  );
});

Deno.test("a table in place of its rows gets a message that says what to type", () => {
  assert.throws(() => gazette().dropRepeats(gazette().repeats()), /await corpus\.repeats\(\)\.rows\(\)/);
});

Deno.test("sentences of Japanese and Chinese that share a term and some particles are no template", async () => {
  await assertDrops(12, ({ chinese, roll }) => {
    const kanji = () => chinese().slice(0, 2 + roll(5));
    return `${chinese()}\n${kanji()}は${kanji()}の${kanji()}を${kanji()}するパッケージに含まれます。\n下面是一些${kanji()}。\n${chinese()}`;
  });
});

Deno.test("a row that was found with lower thresholds goes when it is chosen", async () => {
  const text = readPages(site(3, ({ paragraph }) => `${paragraph()}\n${SLOGAN}`));
  const rows = await text.repeats({ minPages: 3 }).rows();
  assert.deepEqual((await text.dropRepeats(rows).removed().rows()).map((cut) => cut.text), Array(3).fill(SLOGAN));
});

Deno.test("the cuts and the rows of repeats() are the same in any order of pages", async () => {
  const fills = [...Object.values(TEMPLATES), () => SLOGAN, () => QUOTATION];
  for (let seed = 0; seed < 8; seed++) {
    const { shuffled, roll } = writer(seed);
    const rows = ["a.example", "bb.example"].flatMap((host) => {
      const phrases = shuffled(fills).slice(0, 4);
      return site(
        6 + roll(20),
        (write) =>
          shuffled([write.paragraph, write.paragraph, ...phrases.filter(() => roll(4))])
            .map((make) => make === write.paragraph ? make() : make(write)).join("\n"),
        host,
      );
    });
    const outcome = async (pages) => {
      const cuts = await readPages(pages).dropRepeats().removed().rows();
      return [Object.groupBy(cuts, ({ id }) => id), await readPages(pages).repeats().rows()];
    };
    const expected = await outcome(rows);
    assert.ok(expected[1].length > 0);
    assert.deepEqual(await outcome(shuffled(rows)), expected);
  }
});

Deno.test("Windows line ends change nothing", async () => {
  const rows = site(
    8,
    (write) => `By ${write.pick(NAMES)}\n${write.paragraph()}\nShare this story\n${write.paragraph()}`,
  );
  const crlf = rows.map((row) => ({ ...row, text: row.text.replaceAll("\n", "\r\n") }));
  const [plain, windows] = [await textsOf(readPages(rows).dropRepeats()), await textsOf(readPages(crlf).dropRepeats())];
  assert.deepEqual(windows.map((text) => text.replaceAll("\r\n", "\n")), plain);
});
