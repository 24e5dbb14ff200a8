import assert from "node:assert/strict";
import { readPages } from "winnow";
import { idsOf, site, writer } from "./sites.ts";

function jaccard(a, b) {
  const [one, other] = [a, b].map((text) => {
    const words = text.toLowerCase().match(/\w+/g);
    return new Set(words.slice(4).map((_, at) => words.slice(at, at + 5).join(" ")));
  });
  return one.intersection(other).size / one.union(other).size;
}

/** A text with about this share of its words changed: scattered, cut from the end, or rewritten in one place. */
function edited({ roll, word }, text, share) {
  const words = text.split(" ");
  const count = Math.ceil(words.length * share);
  const way = roll(3);
  if (way === 0) { for (let n = 0; n < count / 5; n++) words[roll(words.length)] = word(); }
  if (way === 1) words.length -= count;
  if (way === 2) words.splice(roll(words.length - count), count, ...Array.from({ length: count }, word));
  return words.join(" ");
}

/** Families of pages, in which each is an edit of an earlier one, so that they form chains. */
function families(seed) {
  const write = writer(seed);
  return Array.from({ length: 12 }, () => {
    const texts = [write.words(write.pick([20, 60, 150, 600]))];
    for (let n = 0; n < 10; n++) texts.push(edited(write, write.pick(texts.slice(-3)), write.roll(16) / 100));
    return texts;
  }).flat().map((text, number) => ({ id: `page-${number}`, text }));
}

Deno.test("duplicates() shows each cluster: the fullest copy, and why each other one goes", async () => {
  const { words } = writer(1);
  const [article, update, other] = [words(300), words(60), words(300)];
  const rows = [
    { id: "first", url: "https://www.a.example/wall/", text: article },
    {
      id: "updated",
      url: "https://a.example/wall?v=2",
      canonical: "https://a.example/wall",
      text: `${article} ${update}`,
    },
    { id: "other", text: other },
    { id: "other-again", text: other },
    { id: "shouted", text: `${other.toUpperCase().split(" ").slice(2).join(", ")}!` },
  ];
  const unique = readPages(rows).dedupe();
  assert.deepEqual(await idsOf(unique), ["updated", "other"]);
  const clusters = await unique.duplicates().rows();
  assert.deepEqual(clusters.map(({ kept, dropped, reason, copies }) => [kept, dropped, reason, copies]), [
    ["other", "other-again", "exact copy", 3],
    ["updated", "first", "same address", 2],
    ["other", "shouted", "near copy", 3],
  ]);
  assert.deepEqual(await readPages(rows).duplicates().rows(), clusters);
});

Deno.test("of equal copies, the one at its canonical address stays", async () => {
  const [text, canonical] = [writer(2).words(50), "https://a.example/story"];
  const rows = [{ id: "a", url: `${canonical}?from=feed`, canonical, text }, {
    id: "b",
    url: canonical,
    canonical,
    text,
  }];
  assert.deepEqual(await idsOf(readPages(rows).dedupe()), ["b"]);
});

Deno.test("pages that name one canonical address stay when their texts differ", async () => {
  const rows = site(6, ({ paragraph }) => ({ canonical: "https://gazette.example/", text: paragraph() }));
  assert.equal((await idsOf(readPages(rows).dedupe())).length, 6);
});

Deno.test("short pages that share only a template all stay", async () => {
  for (const [shared, own] of [[20, 3], [40, 4], [60, 5], [80, 8], [120, 10], [120, 20], [200, 20], [300, 30]]) {
    const { words } = writer(shared);
    const [top, bottom] = [words(shared / 2), words(shared / 2)];
    for (const arrange of [(text) => `${top}\n${text}\n${bottom}`, (text) => `${text}\n${top}\n${bottom}`]) {
      const rows = site(40, ({ words }) => arrange(words(own)));
      assert.equal((await idsOf(readPages(rows).dedupe())).length, 40, `${own} words of their own among ${shared}`);
    }
  }
});

Deno.test("a site's pages with their own titles stay, though they differ only in their figures", async () => {
  const { words } = writer(3);
  const parts = Array.from({ length: 5 }, () => words(50));
  const rows = site(20, ({ name, roll }) => {
    const title = `Tides at ${name()}`;
    return { title, text: `${title}\n${parts.map((part) => `${part} ${roll(1000)}`).join("\n")}` };
  });
  assert.equal((await idsOf(readPages(rows).dedupe())).length, 20);
});

Deno.test("near copies are found in text without spaces", async () => {
  const { chinese } = writer(4);
  const article = Array.from({ length: 6 }, chinese).join("\n");
  const rows = [{ id: "a", text: article }, { id: "b", text: `${article}转载请注明。` }, { id: "c", text: chinese() }];
  assert.deepEqual(await idsOf(readPages(rows).dedupe()), ["b", "c"]);
});

Deno.test("pages with no words are copies only when they are the same, and empty ones never", async () => {
  const rows = ["", "", "👍", "👎", "👍"].map((text, number) => ({ id: `${number}`, text }));
  assert.deepEqual(await idsOf(readPages(rows).dedupe()), ["0", "1", "2", "3"]);
});

Deno.test("a lower similarity drops more, and 1 only what has the same words", async () => {
  const { words } = writer(5);
  const article = words(400);
  const rows = [0, 8, 70].map((cut) => ({
    id: `${cut}`,
    text: article.split(" ").slice(cut).join(" ") + ` ${words(cut / 2)}`,
  }));
  assert.deepEqual(await idsOf(readPages(rows).dedupe({ similarity: 1 })), ["0", "8", "70"]);
  assert.deepEqual(await idsOf(readPages(rows).dedupe()), ["0", "70"]);
  assert.deepEqual(await idsOf(readPages(rows).dedupe({ similarity: 0.7 })), ["0"]);
});

Deno.test("99% of the pairs at Jaccard 0.9 and over are found, whatever their length", async () => {
  const write = writer(6);
  const pairs = Array.from({ length: 1500 }, () => {
    const text = write.words(write.pick([25, 50, 90, 150, 500]));
    return [text, edited(write, text, (3 + write.roll(8)) / 100)];
  }).filter(([a, b]) => jaccard(a, b) >= 0.9);
  const found = await readPages(pairs.flat().map((text) => ({ text }))).duplicates().size();
  assert.ok(pairs.length > 400 && found >= 0.99 * pairs.length, `${found} of ${pairs.length}`);
});

Deno.test("in chains of edits, each dropped page is 0.6 like a fuller page that stays", async () => {
  for (let seed = 0; seed < 10; seed++) {
    const rows = families(seed);
    const unique = readPages(rows).dedupe({ similarity: seed % 2 ? 0.9 : 0.6 });
    const left = new Map((await unique.toArray()).map(({ id, text }) => [id, text]));
    const copies = await unique.duplicates().rows();
    assert.ok(copies.length > 20);
    assert.equal(left.size + copies.length, rows.length);
    for (const { kept, dropped } of copies) {
      const { text } = rows.find(({ id }) => id === dropped);
      assert.ok(jaccard(left.get(kept), text) >= 0.6, `${dropped} of seed ${seed}`);
      assert.ok(left.get(kept).split(" ").length >= text.split(" ").length);
    }
  }
});

Deno.test("the same copies stay in any order of pages", async () => {
  for (let seed = 0; seed < 5; seed++) {
    const rows = families(seed);
    const clustersOf = (pages) => readPages(pages).duplicates().rows();
    assert.deepEqual(await clustersOf(writer(seed).shuffled(rows)), await clustersOf(rows));
  }
});

Deno.test("texts of a few words that differ only in their signs both stay", async () => {
  const rows = await readPages([{ text: "1 + 1" }, { text: "1 - 1" }, { text: "1 - 1" }]).dedupe().toArray();
  assert.deepEqual(rows.map(({ text }) => text), ["1 + 1", "1 - 1"]);
});

Deno.test("a lower similarity finds the pairs just above it, whatever their length", async () => {
  const { words } = writer(7);
  // Each pair shares four fifths of its words, which makes it 0.67 alike.
  const pairs = [100, 400, 1500, 6000].flatMap((length) =>
    Array.from({ length: 15 }, () => {
      const shared = words(0.8 * length + 4);
      return [1, 2].map(() => ({ text: `${shared} ${words(0.2 * length)}` }));
    })
  );
  assert.equal(await readPages(pairs.flat()).duplicates({ similarity: 0.6 }).size(), pairs.length);
});

const kept = (pages) => idsOf(readPages(pages).extract({ method: "all" }).dedupe());
const page = (id, title, body, language = "en") => ({
  id,
  html: `<html lang="${language}"><title>${title}</title><h1>${title}</h1>${body}`,
});

Deno.test("pages of a manual stay when they differ in a name, a version, a line of code or an edition", async () => {
  const { words } = writer(8);
  const pairs = [
    (text) => ["Iter", "IterMut"].map((name) => page(`${name}.html`, `Struct ${name}`, text)),
    (text) => ["1.8.1", "1.8.2"].map((n) => page(`${n}.html`, `Notes on the release of Ferry ${n}`, text)),
    (text) => ["==", "!="].map((sign, n) => page(`${n}.html`, "Operator", `<pre>a ${sign} b</pre>${text}`)),
    (text) => ["first", "second"].map((n) => page(`${n}-edition/a.html`, "Intro", `${text}<p>The ${n} time.`)),
    (text) => [["en", "Note"], ["de", "Hinweis"]].map(([code, word]) => page(code, "Intro", `${text}<p>${word}`, code)),
    (text) => ["Bar", "Pie"].map((n) => page(n, `List of all members of ${n}`, text.replace(/(\w+ ){5}/g, "$&<li>"))),
    (
      text,
    ) => [page("a", "Convert", `<link rel="canonical" href="https://a.example/">${text}`), page("b", "Magick", text)],
  ];
  for (const pair of pairs) {
    const pages = pair(`<p>${words(600)}`);
    assert.deepEqual(await kept(pages), pages.map(({ id }) => id));
  }
});

Deno.test("an article still goes for its copy with another headline and a line more", async () => {
  const text = `<p>${writer(9).words(400)}`;
  const pages = [
    page("a.html", "Fire closes the harbour", text),
    page("b.html", "Harbour is closed after fire", `${text}<p>Reprinted with permission.`),
  ];
  assert.deepEqual(await kept(pages), ["b.html"]);
});

Deno.test("a page is kept and its source goes, though the source has more words", async () => {
  const { words } = writer(10);
  const lines = [words(100), words(100), words(100)];
  const source = {
    id: "_sources/guide/a.rst.txt",
    text: `.. module:: a\n${lines.join("\n.. index:: single: a b c d\n")}`,
  };
  assert.deepEqual(await kept([source, page("guide/a.html", "A", `<p>${lines.join("<p>")}`)]), ["guide/a.html"]);
});

Deno.test("of equal copies, the one stays that is in the language it declares", async () => {
  const texts = {
    en: "The ferry to the islands will leave an hour earlier from Monday, and the last boat has been cancelled.",
    de: "Die Fähre zu den Inseln fährt ab Montag eine Stunde früher, und das letzte Boot ist nicht mehr im Plan.",
  };
  for (const [code, text] of Object.entries(texts)) {
    const rows = ["ar", "da", "de", "en", "fr", "zh"].map((language) => ({ id: language, language, text }));
    assert.deepEqual(await idsOf(readPages(rows).dedupe()), [code]);
    const files = rows.map(({ id, text }) => ({ id: `${id}/ferry.html`, text }));
    assert.deepEqual(await idsOf(readPages(files).dedupe()), [`${code}/ferry.html`]);
  }
});

Deno.test("a page made of other pages goes, unless it has something of its own to say", async () => {
  const { words } = writer(11);
  const chapters = [1, 2, 3, 4].map((n) => ({ id: `${n}`, text: `Chapter ${n}\n${words(40 * n)}\n${words(60)}` }));
  const all = chapters.map(({ text }) => text).join("\n");
  const book = readPages([...chapters, { id: "print", text: `The Book\n${all}` }]).dedupe();
  assert.deepEqual(await idsOf(book), ["1", "2", "3", "4"]);
  const [{ kept, reason }] = await book.duplicates().rows();
  assert.deepEqual([kept, reason], ["4", "made of other pages"]);

  const excerpts = chapters.map(({ text }) => text.split("\n")[1]).join("\n");
  for (const text of [`${words(60)}\n${all}`, excerpts]) {
    assert.equal((await idsOf(readPages([...chapters, { id: "other", text }]).dedupe())).length, 5);
  }
});
