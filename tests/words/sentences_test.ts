import assert from "node:assert/strict";
import * as fc from "fast-check";
import { sentences } from "winnow";
import { page } from "./helpers.ts";

/** Each example is a text with " / " where a sentence ends. */
function assertSplits(...examples) {
  for (const example of examples) assert.deepEqual(sentences(example.replaceAll(" / ", " ")), example.split(" / "));
}

Deno.test("titles, initials and abbreviations do not end a sentence", () => {
  assertSplits(
    "Dr. Okoro left. / We stayed.",
    "Ask Mina J. Holt today.",
    "Read J. A. Baker and J.R.R. Tolkien.",
    "Take fruit, e.g. pears.",
    "Brill Inc. makes rope.",
    "The U.S. Navy sailed at 9 a.m. on Jan. 5.",
    "See Fig. 3 and No. 12.",
    "Es gibt z. B. Äpfel bzw. Birnen.",
  );
});

Deno.test("an abbreviation ends a sentence when the next word plainly starts one", () => {
  assertSplits(
    "She joined Brill Inc. / It makes rope.",
    "He moved to the U.S. / We stayed.",
    "I said no. / Mina left.",
  );
});

Deno.test("numbers and addresses are not split, and may end a sentence", () => {
  assertSplits(
    "It rose 3.5 points.",
    "Open example.org/find?q=owl today.",
    "See https://example.org. / Then call.",
    "The count was 12. / Nobody cheered.",
    "Sie kam am 3. Mai an.",
    "Er wohnt im 2. Stock. / Sie nicht.",
    "1. Boil the water. / 2. Add salt.",
  );
});

Deno.test("quotation marks, brackets and footnotes stay with their sentence", () => {
  assertSplits(
    '"Is it safe?" she asked. / "It is." / We went.',
    "It sank (in 1912.) / Few lived.[3] / Many wrote.",
    "„Komm her!“ / Er kam.",
    "Il dit : « Viens. » / Elle vint.",
    "Well... maybe not. / Really?! / Yes.",
  );
});

Deno.test("a writer who uses no capitals still has sentences", () => {
  assertSplits("it rained. / we left.", "Prices fell. / iPhones sold well.");
});

Deno.test("the stops of other scripts end a sentence, with or without a space", () => {
  assert.deepEqual(sentences("下雨了。我们回家吧！"), ["下雨了。", "我们回家吧！"]);
  assert.deepEqual(sentences("他说：“走吧。”我们走了。"), ["他说：“走吧。”", "我们走了。"]);
  assert.deepEqual(sentences("「行こう。」と言った。雨だ。"), ["「行こう。」と言った。", "雨だ。"]);
  assert.deepEqual(sentences("値は３．５だ．雨だ．"), ["値は３．５だ．", "雨だ．"]);
  assertSplits("वह आया। / हम गए।", "هل أنت هنا؟ / نعم.");
});

Deno.test("a newline ends a sentence in both modes, and the simple mode splits at every point and space", async () => {
  const text = "Harbour news\r\n\n  Dr. Okoro left! We stayed. ";
  assert.deepEqual(sentences(text), ["Harbour news", "Dr. Okoro left!", "We stayed."]);
  const [row] = await page(text).sentences({ mode: "simple" }).toArray();
  assert.deepEqual(row.sentences, ["Harbour news", "Dr.", "Okoro left! We stayed."]);
});

Deno.test("the sentences of any text hold all of it but the spaces, in order", () => {
  const pieces = [..."aZ3.?!…。\"'()»[]\n é😀", ". ", "Dr", "[1]", "\ud83d"];
  const solid = (text) => text.replace(/\s/g, "");
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30, size: "max" }), (text) => {
      for (const mode of ["standard", "simple"]) {
        const found = sentences(text, { mode });
        assert.equal(solid(found.join("")), solid(text));
        assert.ok(
          found.every((sentence) => sentence !== "" && sentence === sentence.trim() && !sentence.includes("\n")),
        );
      }
    }),
    { seed: 5, numRuns: 3000 },
  );
});

Deno.test("Dutch abbreviations end no sentence", () => {
  const written = ["Dit is de zgn. Randstad.", "Zie o.a. Utrecht, m.b.t. Delft.", "Het staat op blz. 12."];
  assert.deepEqual(sentences(written.join(" ")), written);
});
