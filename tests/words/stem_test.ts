import assert from "node:assert/strict";
import { readPages, stem, stemmer } from "winnow";

const stems = async (words, options) => words.split(" ").map(await stemmer(options)).join(" ");

Deno.test("the default stemmer is Snowball, not Porter's first", async () => {
  assert.deepEqual(["this", "keys", "virus", "viruses", "Running"].map(stem), ["this", "key", "virus", "virus", "run"]);
  assert.equal(await stems("this keys virus viruses", { algorithm: "porter" }), "thi kei viru virus");
});

Deno.test("given several words, a stemmer stems each", async () => {
  assert.equal(stem("Running dogs, barking."), "run dog bark");
  assert.equal((await stemmer("porter"))("these keys"), "these kei");
});

Deno.test("each algorithm is the version that it names", async () => {
  // Porter's reference version has rules for "logi" and "bli" that his paper lacks.
  assert.equal(await stems("apology assembly", { algorithm: "porter" }), "apolog assembl");
  assert.equal(await stems("maximum presumably", { algorithm: "lancaster" }), "maxim presum");
  const words = "realization sensationally organization sensational";
  assert.equal(await stems(words), "realiz sensat organ sensat");
  assert.equal(await stems(words, { algorithm: "snowball-nltk" }), "realize sensate organ sensat");
});

Deno.test("each document is stemmed in its own language, and addresses are left whole", async () => {
  const rows = await readPages([
    { id: "en", text: "Running boats https://example.org/boats" },
    { id: "de", text: "Die Häuser sind schön", language: "en-GB" },
    { id: "ru", text: "красивые книги" },
  ]).tokenize().stem().toArray();
  assert.deepEqual(rows.map((row) => row.tokens.flat().join(" ")), [
    "run boat https://example.org/boats",
    "die haus sind schon",
    "красив книг",
  ]);
});

Deno.test("a stemmer that does not exist is refused, and options are never ignored", async () => {
  await assert.rejects(stemmer({ algorithm: "porter", language: "de" }), /no stemmer for "de"/);
  assert.throws(() => stem("keys", { algorithm: "porter" }), /await stemmer/);
});

Deno.test("a Turkish name has one stem, with or without a suffix", async () => {
  assert.deepEqual(["istanbul'da", "istanbul"].map(await stemmer({ language: "tr" })), ["istanbul", "istanbul"]);
});

Deno.test("a word has one stem, whichever of its accepted letters spell it", async () => {
  assert.equal(await stems("informația informaţia", { language: "ro" }), "inform inform");
  assert.equal(await stems("ёлка елка", { language: "ru" }), "елк елк");
  assert.equal(await stems("Häuser Haeuser", { language: "de" }), "haus haus");
});

Deno.test("each language that the message lists has a stemmer", async () => {
  const { message } = await stemmer({ language: "ja" }).catch((error) => error);
  const languages = message.match(/It has: (.*)\./)[1].split(", ");
  assert.ok(languages.includes("sl") && languages.includes("pl"));
  for (const language of languages) assert.equal((await stemmer({ language }))("x"), "x", language);
});
