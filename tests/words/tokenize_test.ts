import assert from "node:assert/strict";
import * as fc from "fast-check";
import { tokenize } from "winnow";
import { page, tokensOf } from "./helpers.ts";

const STYLES = ["standard", "simple", "strip", "treebank"];
const cut = (text, options) => tokenize(text, options).join(" ");

Deno.test("each style cuts a contraction its own way, and alike for both apostrophes", () => {
  for (const text of ["don't", "don’t"]) {
    assert.deepEqual(STYLES.map((style) => cut(text, { style })), ["don't", "don", "dont", "do n't"]);
  }
});

Deno.test("an accent or an opening quotation mark that was typed for an apostrophe is one", () => {
  assert.equal(cut("don´t don`t don‘t `code` ‘said’"), "don't don't don't code said");
});

Deno.test("words of every script are whole", () => {
  assert.equal(cut("Málaga, Straße; किताब: Їжак! İzmir می‌خواهم"), "málaga straße किताब їжак izmir می‌خواهم");
  assert.equal(cut("我喜欢读书"), "我 喜欢 读书");
  assert.equal(cut("猫が好き"), "猫 が 好き");
  assert.equal(cut("ฉันกินข้าว"), "ฉัน กิน ข้าว");
  assert.equal(cut("我用Deno读书"), "我 用 deno 读书");
});

Deno.test("a long run without spaces is not cut inside a word", () => {
  assert.deepEqual(new Set(tokenize("我喜欢读书".repeat(500) + "我")), new Set(["我", "喜欢", "读书"]));
  assert.deepEqual(new Set(tokenize("我" + "喜欢".repeat(500))), new Set(["我", "喜欢"]));
});

Deno.test("an enormous word is one token, through every step", async () => {
  for (const word of ["s".repeat(1e6), "a" + "\u0301\u0316".repeat(5e5)]) {
    const words = page(`${word} boats`).tokenize({ language: "en" }).dropStopwords().lemmatize().stem();
    assert.ok(await tokensOf(words) === `${word} boat`);
  }
});

Deno.test("ways of typing one word give one token", () => {
  assert.deepEqual(tokenize("cafe\u0301s bio\u00addiversity e\ufb03cient e\u2011mail"), [
    "cafés",
    "biodiversity",
    "efficient",
    "e-mail",
  ]);
});

Deno.test("accents go on request, but marks that are spelling stay", () => {
  assert.equal(
    cut("Málaga cafe\u0301s कुल がっこう мой", { deaccent: true }).replaceAll(" ", ""),
    "malagacafesकुलがっこうмой",
  );
});

Deno.test("numbers, addresses and compounds are one token each", () => {
  assert.equal(cut("3.75, 1,200 at 10:30."), "3.75 1,200 at 10:30");
  assert.equal(cut("-5 (−2.5) .75 3 - 4 ...6"), "-5 -2.5 .75 3 4 6");
  assert.equal(cut("3.75 kg, -1,200 .5 B2B", { numbers: false }), "kg b2b");
  assert.equal(cut("a Ph.D. or B.Sc"), "a ph.d. or b.sc");
  assert.equal(cut("(https://example.org/a?q=owl), mina@example.org."), "https://example.org/a?q=owl mina@example.org");
  assert.equal(cut("U.S. well-known C++ max_len AT&T left.We—two"), "u.s. well-known c++ max_len at&t left we two");
});

Deno.test("an emoji is whole and apart from its word", () => {
  assert.deepEqual(tokenize("good👍🏽🇳🇴👩‍👩‍👧 ©"), ["good", "👍🏽", "🇳🇴", "👩‍👩‍👧"]);
  assert.deepEqual(tokenize("good👍🏽🇳🇴", { emoji: false }), ["good"]);
});

Deno.test("case and punctuation stay on request", () => {
  assert.equal(cut("Wait... (Mina!)", { lowercase: false, punctuation: true }), "Wait ... ( Mina ! )");
});

Deno.test("French elisions are words of their own", async () => {
  assert.equal(
    await tokensOf(page("L’homme qu'elle aime est parti aujourd'hui.").tokenize()),
    "l' homme qu' elle aime est parti aujourd'hui",
  );
});

Deno.test("the simple style keeps runs of 2 to 15 letters, as gensim does", () => {
  const text = "A B2B café_bar sold 12 _ids, uncharacteristically.";
  assert.equal(cut(text, { style: "simple" }), "café_bar sold");
  assert.equal(
    cut(text, { style: "simple", deaccent: true, minLength: 1, maxLength: Infinity }),
    "a b b cafe_bar sold uncharacteristically",
  );
});

Deno.test("the strip style deletes punctuation and parts words at every dash", () => {
  assert.equal(
    cut("“It’s” U.S. one-two–three—four―five−six --", { style: "strip" }),
    "its us one two three four five six",
  );
});

Deno.test("the treebank style follows the Penn Treebank", () => {
  assert.equal(
    cut(`"We can't pay $3.50," said Dr. Lee's café (sadly). They cannot--or won't...`, { style: "treebank" }),
    "`` We ca n't pay $ 3.50 , '' said Dr. Lee 's café ( sadly ) . They can not -- or wo n't ...",
  );
});

Deno.test("a row has a list of tokens for each sentence, and each dropped token has its reason", async () => {
  const words = page("A ferry left. Uncharacteristically, it sank.").tokenize({ style: "simple" });
  assert.deepEqual((await words.toArray())[0].tokens, [["ferry", "left"], ["it", "sank"]]);
  const removed = (await words.removed().rows()).map(({ text, reason }) => [text, reason]);
  assert.deepEqual(removed.sort(), [["A", "under 2 characters"], ["Uncharacteristically", "over 15 characters"]]);
});

Deno.test("options that cannot work together are refused at the call", () => {
  assert.throws(() => page("x").tokenize({ minLength: 5, maxLength: 3 }), /"minLength" is 5/);
  assert.throws(() => page("x").tokenize({ style: "simple", numbers: true }), /keeps no numbers/);
  assert.throws(() => page("x").tokenize({ language: "German" }), /ISO 639-1/);
  assert.throws(() => tokenize(["a", "b"]), /takes a string/);
});

Deno.test("in any text and style, tokens are in order, apart, and never empty", async () => {
  const pieces = [..."aZ3.,'’\"-_:/@# \n我é😀\u00ad\u0301\u200d\u2060İ", "://", "n't", "cannot", "\ud83d", "🇳"];
  const texts = await fc.sample(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 20, size: "max" }), {
    seed: 5,
    numRuns: 2000,
  });
  const text = [...texts].join("\n");
  for (const style of STYLES) {
    let reached = 0;
    for (
      const row of await page(text, { language: "en" }).tokenize({ style, language: "en" }).tag().lemmatize().stem()
        .tokens().rows()
    ) {
      assert.ok(
        reached <= row.start && row.start < row.end && !/\s/.test(row.word),
        `${style}: ${JSON.stringify(row)}`,
      );
      assert.ok(!row.kept || (row.token && row.lemma && row.stem && row.tag), `${style}: ${JSON.stringify(row)}`);
      reached = row.end;
    }
  }
});

Deno.test("a joiner that only shapes a word makes no other token of it", () => {
  assert.deepEqual(tokenize("क्\u200dषमा क्\u200cषमा क्षमा Auf\u200clage"), ["क्षमा", "क्षमा", "क्षमा", "auflage"]);
  assert.deepEqual(tokenize("می\u200cخواهم 👩\u200d🔬"), ["می\u200cخواهم", "👩\u200d🔬"]);
});
