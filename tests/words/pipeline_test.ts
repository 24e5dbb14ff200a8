import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { lemmatize, readPages, sentences, tag, tokenize } from "winnow";
import { scratch } from "../support.ts";
import { page } from "./helpers.ts";

Deno.test("the lesson's recipe gives the tokens of the Python pipeline", async () => {
  const recipe = fileURLToPath(new URL("../../data/recipes/python-lesson.json", import.meta.url));
  const [row] = await page("Dr. Okoro’s geese weren't running. The realization cost us 12 doses!\nDie Häuser")
    .withRecipe(recipe).toArray();
  assert.deepEqual(row.tokens, [["dr"], ["okoro", "goos", "run"], ["realize", "cost", "u", "dos"], ["die", "häuser"]]);
});

Deno.test("an English-only step leaves other languages alone, and the funnel says so", async () => {
  const words = readPages([{ id: "en", text: "The men were here." }, { id: "de", text: "Was sind das für Autos?" }])
    .tokenize().tag().lemmatize().dropStopwords({ list: "nltk" }).stem({ algorithm: "porter" });
  const [english, german] = await words.toArray();
  assert.deepEqual([english.tokens, english.tags], [[["man"]], [["NNS"]]]);
  assert.deepEqual([german.tokens, german.tags], [[["was", "sind", "das", "für", "autos"]], undefined]);
  const noted = (await words.funnel().rows()).filter((row) => JSON.stringify(row).includes("not English (de)"));
  assert.deepEqual(noted.map((row) => row.step), ["tag", "lemmatize", "dropStopwords", "stem"]);
});

Deno.test("a step that cannot work where it stands says which step to move", () => {
  assert.throws(() => page("x").stem(), /Add \.tokenize\(\) before \.stem\(\)/);
  assert.throws(() => page("x").tokenize().stem().lemmatize(), /Move \.lemmatize\(\) before \.stem\(\)/);
  assert.throws(() => page("x").tokenize().sentences(), /Move \.sentences\(\) before \.tokenize\(\)/);
});

Deno.test("a plain function takes its step's arguments, and can be given to map()", () => {
  assert.deepEqual(sentences("Dr. Okoro", "simple"), ["Dr.", "Okoro"]);
  assert.deepEqual(tokenize("don't", "strip"), ["dont"]);
  assert.deepEqual(tag("dogs", "universal"), [["dogs", "NOUN"]]);
  assert.equal(lemmatize("was", "wordnet"), "wa");
  assert.deepEqual(["It was. Go!"].flatMap(sentences).flatMap(tokenize).map(lemmatize), ["it", "be", "go"]);
  assert.throws(() => tokenize("x", "simpel"), /Did you mean "simple"/);
});

Deno.test("later steps give the same tokens after a cached tokenize() as in one run with it", async () => {
  const pages = [{ id: "a", text: "The geese weren't running." }, { id: "b", text: "Running boats, and the men" }];
  const finish = (words) => words.dropStopwords().lemmatize("wordnet").stem().toArray();
  const held = readPages(pages).tokenize("strip");
  await held.toArray();
  for (const words of [held, readPages(pages, { cache: false }).tokenize("strip")]) {
    assert.deepEqual((await finish(words)).map((row) => row.tokens), [[["goos", "run"]], [["run", "boat", "men"]]]);
  }
});

Deno.test("words stay right after more different ones than are remembered", async () => {
  const many = Array.from({ length: 270_000 }, (_, n) => n).join(" ");
  const texts = ["The boats", many, "Ferries of the isles"];
  const words = readPages(texts.map((text, id) => ({ id, text })), { jobs: 1 }).tokenize().dropStopwords().stem();
  const [first, numbers, last] = (await words.toArray()).map((row) => row.tokens.flat().join(" "));
  assert.deepEqual([first, numbers === many, last], ["boat", true, "ferri isl"]);
});

Deno.test("markup is never cut into words", async () => {
  for (const format of ["markdown", "html"]) {
    const pages = readPages([{ id: "a", html: "<p>Fog <b>lifts</b>.</p>" }]).extract({ method: "all", format });
    assert.deepEqual((await pages.tokenize().toArray())[0].tokens, [["fog", "lifts"]]);
  }
});

Deno.test("the table of tokens shows each step's work, and points into the original text", async () => {
  const words = readPages([{ id: "a", text: "Fog." }, { id: "b", text: "Go! The ferries" }]).tokenize().dropStopwords()
    .tag().lemmatize().stem();
  const [, the, ferries] = await words.tokens("b").rows();
  assert.equal(the.kept, false);
  assert.deepEqual(ferries, {
    id: "b",
    sentence: 2,
    word: "ferries",
    token: "ferries",
    tag: "NNS",
    lemma: "ferry",
    stem: "ferri",
    kept: true,
    start: 8,
    end: 15,
  });
  assert.equal((await words.tokens().rows()).length, 4);
  await assert.rejects(words.tokens("B").rows(), /no document "B"/);
});

Deno.test("tokenize() on a dataset that was read back leaves none of its tags", async () => {
  using folder = scratch();
  await readPages([{ id: "a", text: "The boats sank." }]).tokenize().dropStopwords().tag().export(
    folder.path("a.jsonl"),
  );
  const [row] = await readPages(folder.path("a.jsonl")).tokenize().toArray();
  assert.deepEqual(row, { id: "a", text: "The boats sank.", tokens: [["the", "boats", "sank"]] });
});
