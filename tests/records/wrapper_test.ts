import assert from "node:assert/strict";
import { join } from "node:path";
import { mock } from "node:test";
import { readPages } from "winnow";
import { learnWrapper, Wrapper } from "winnow/records";
import { bundleOf } from "../show/outputs.ts";
import { ROOT, SAMPLE_PAGES, scratch } from "../support.ts";

const STORED = join(ROOT, "tests", "records", "wrapper_v1.json");
const HEAD = '<link rel="stylesheet" href="https://shop.example.co.uk/a.css">';
const card = ([name, price]) => `<li class="card"><h2>${name}</h2><span class="cost">£${price}</span></li>`;
const shop = (...items) => `${HEAD}<p>Help</p><ul>${items.map(card).join("")}</ul>`;
const SAWS = {
  page: shop(["Tenon saw", "24.50"], ["Bow saw", "9.99"]),
  records: [{ name: "Tenon saw", price: "24.50" }, { name: "Bow saw", price: "9.99" }],
};

Deno.test("a wrapper stored in version 1 still reads its site", () => {
  const html = '<ul class="grid"><li class="card" data-tags="hand, steel"><h2 class="card__name">' +
    '<a href="awl.html">Awl</a></h2><span class="card__price">£3.20</span></li>' +
    '<li class="card"><h2 class="card__name">Lathe</h2>Price: now 1,031.00 only</li></ul>';
  assert.deepEqual(new Wrapper(STORED).extract(html, "https://toolshed.example/tools/"), [
    { name: "Awl", price: "3.20", url: "https://toolshed.example/tools/awl.html", tags: ["hand", "steel"] },
    { name: "Lathe", price: "1,031.00", url: null, tags: [] },
  ]);
});

Deno.test("a newer version is refused, and a slip in a hand-edited wrapper is named", () => {
  const json = new Wrapper(STORED).toJSON();
  assert.throws(() => new Wrapper({ ...json, version: 2, novelty: true }), /version 2.*reads up to 1\. Upgrade/);
  const edited = (step) => () => new Wrapper({ ...json, rules: [{ steps: [step] }] });
  assert.throws(edited({ ccs: "li" }), /no step "ccs"\. Did you mean "css"/);
  assert.throws(edited({ css: "li[" }), /"li\[" is not a CSS selector/);
  assert.throws(() => new Wrapper([SAWS]), /not a wrapper/);
});

Deno.test("a saved wrapper is the same when read again", async () => {
  using folder = scratch();
  const wrapper = await learnWrapper([SAWS]);
  await wrapper.save(folder.path("wrapper.json"));
  assert.deepEqual(new Wrapper(folder.path("wrapper.json")).toJSON(), wrapper.toJSON());
  assert.deepEqual(JSON.parse(JSON.stringify(wrapper)), wrapper.toJSON());
});

Deno.test("a wrapper shows its rules in words, and a page's text stays text", async () => {
  const wrapper = new Wrapper(STORED);
  assert.match(String(wrapper), /price\n.*beside the label "Price:".*\n +or in `\.card__price`, after "£"/);
  const fields = { "<b>": { rules: [{ steps: [{ label: "<script>" }] }] } };
  const html = (await bundleOf(new Wrapper({ ...wrapper.toJSON(), fields })))["text/html"];
  assert.match(html, /beside the label/);
  assert.doesNotMatch(html, /<b>|<script>/);
});

Deno.test("a value that is not on the page is an error that names the nearest text", async () => {
  await assert.rejects(
    learnWrapper([{ ...SAWS, records: [{ name: "Tennon saw" }] }]),
    { message: 'The name "Tennon saw" is not on the page of example 1. The nearest text is "Tenon saw".' },
  );
});

Deno.test("a long passage that was copied a little wrongly is passed over with a warning", async () => {
  const texts = ["first", "second", "third"].map((word) =>
    `This is the ${word} post, which goes on for long enough to be a passage.`
  );
  const pageOf = (texts) => texts.map((text) => `<div class="post">${text}</div>`).join("");
  const records = [texts[0], texts[1].replace("goes", "* goes"), texts[2]].map((text) => ({ text }));
  const warn = mock.method(console, "warn", () => {});
  const wrapper = await learnWrapper([{ page: pageOf(texts), records }]).finally(() => warn.mock.restore());
  assert.match(warn.mock.calls[0].arguments[0], /second post.*nearest text.*passed over/);
  assert.deepEqual(wrapper.extract(pageOf(["Hi.", "Bye."])), [{ text: "Hi." }, { text: "Bye." }]);
});

Deno.test("examples of the wrong form are refused in the user's terms", async () => {
  for (
    const [examples, message] of [
      [[], /no values to learn from/],
      [[{ page: SAWS.page, record: SAWS.records }], /It has "record"\. Did you mean "records"/],
      [[{ page: SAWS.page, records: [{ id: "24.50" }] }], /cannot be named "id"/],
      [[{ page: SAWS.page, records: JSON.parse('[{ "__proto__": "Bow saw" }]') }], /cannot be named "__proto__"/],
      [[{ page: SAWS.page, records: [{ name: true }] }], /"name" must be text/],
    ]
  ) await assert.rejects(learnWrapper(examples), message);
  await assert.rejects(learnWrapper([SAWS], { method: "atuo" }), /"method" must be one of "auto"/);
});

Deno.test("a number is found as the page spells it, and a longer one is taken whole", async () => {
  const records = [{ name: "Tenon saw", price: 24.5 }, { name: "Bow saw", price: 9 }];
  const wrapper = await learnWrapper([{ page: shop(["Tenon saw", "24.50 each"], ["Bow saw", "9.00 each"]), records }]);
  assert.deepEqual(wrapper.extract(shop(["Lathe", "1,031.25 each"])), [{ name: "Lathe", price: "1,031.25" }]);
});

Deno.test("apply gives a table, and check names the pages that do not fit, the worst first", async () => {
  const wrapper = await learnWrapper([SAWS]);
  const corpus = readPages([
    { id: "awl", html: shop(["Awl", "3.20"]) },
    { id: "gone", html: "<p>Not found</p>" },
    { id: "no-price", html: '<ul><li class="card"><h2>Adze</h2></li></ul>' },
  ]);
  assert.deepEqual(await wrapper.apply(corpus).rows(), [
    { id: "awl", name: "Awl", price: "3.20" },
    { id: "no-price", name: "Adze", price: null, suspect: "no price" },
  ]);
  assert.deepEqual(
    (await wrapper.check(corpus).rows()).map(({ id, problem }) => [id, problem]),
    [["gone", "no records"], ["no-price", "no price"], ["awl", null]],
  );
  assert.throws(() => wrapper.apply(corpus.extract()), /before \.extract\(\)/);
});

Deno.test("a page of another kind gives no rows, though it has a list where the records were", async () => {
  const shop = join(SAMPLE_PAGES, "toolshed");
  const records = [
    { name: "Set of four bench chisels", price: "88.00", url: "bench-chisels.html" },
    { name: "Heavy mortise chisel", price: "42.00", url: "mortise-chisel.html" },
  ];
  const wrapper = await learnWrapper([{ page: join(shop, "chisels.html"), records }], { pages: shop });
  const found = (await wrapper.check(shop).rows()).filter(({ records }) => records > 0);
  assert.deepEqual(
    found.map(({ id, fits }) => `${id} ${fits}`).sort(),
    ["chisels.html true", "offers.html true", "planes.html true", "saws.html true"],
  );
});

Deno.test("the page to label next is one with something to learn, and not an empty one", async () => {
  const wrapper = await learnWrapper([SAWS]);
  const pages = [{ id: "awl", html: shop(["Awl", "3.20"]) }];
  assert.equal(await wrapper.nextToLabel(pages), undefined);
  pages.push({ id: "gone", html: "<p>Not found</p>" });
  assert.equal(await wrapper.nextToLabel(pages), "gone");
  pages.push({ id: "sale", html: '<ul><li class="card"><h2>Adze</h2><ins>Half price</ins></li></ul>' });
  assert.equal(await wrapper.nextToLabel(pages), "sale");
});

Deno.test("a redesigned list of the same site is recovered and reported, and another site's is left alone", async () => {
  const wrapper = await learnWrapper([SAWS]);
  const records = ["Jack plane", "Block plane", "Spokeshave", "Rip saw", "Mallet"]
    .map((name, index) => ({ name, price: `${index + 1}2.50` }));
  const body = records.map((r) => `<article><a href="/tool">${r.name}</a><data>${r.price}</data></article>`).join("");
  assert.deepEqual(wrapper.extract(HEAD + body), records);
  assert.match((await wrapper.check([{ html: HEAD + body }]).rows())[0].problem, /redesigned/);
  assert.deepEqual(wrapper.extract(HEAD.replace("example", "other") + body), []);
});

Deno.test("save() replaces an earlier wrapper, but nothing that the wrapper was learned from", async () => {
  const files = {
    "one.html": "<h1>Bow saw</h1>",
    "site/two.html": "<h1>Jack plane</h1>",
    "examples.json": JSON.stringify({ page: "one.html", records: { name: "Bow saw" } }),
  };
  using folder = scratch(files);
  const wrapper = await learnWrapper(folder.path("examples.json"), { pages: folder.path("site") });
  for (const [name, content] of Object.entries(files)) {
    await assert.rejects(wrapper.save(folder.path(name)), /would replace the input/);
    assert.equal(folder.read(name), content);
  }
  for (const _ of ["first", "again"]) await wrapper.save(folder.path("site/wrapper.json"));
  assert.deepEqual(new Wrapper(folder.path("site/wrapper.json")).toJSON(), wrapper.toJSON());
});
