import assert from "node:assert/strict";
import { parseLines, scratch, winnow } from "../support.ts";

const shop = (...items) =>
  `<ul>${
    items.map(([name, price]) => `<li><a href="/buy">${name}</a> <b class="price">${price}</b></li>`).join("")
  }</ul>`;
const RECORDS = [{ name: "Säge", price: "24.50" }, { name: "Bow saw", price: "9.99" }];
const FILES = {
  "site/saws.html": shop(["Säge", "24.50"], ["Bow saw", "9.99"]),
  "site/planes.html": shop(["Jack plane", "64.00"], ["=Block plane", "28.25"]),
  "site/gone.html": "<p>Not found</p>",
  // As Notepad saves it, in a folder of its own.
  "labels/examples.json": `\uFEFF${JSON.stringify([{ page: "../site/saws.html", records: RECORDS }], null, 2)}`
    .replaceAll("\n", "\r\n"),
};

Deno.test("records learn writes a wrapper, and records apply writes its rows and sums up the misfits", async () => {
  using folder = scratch(FILES);
  const records = (...args) => winnow(["records", ...args], { cwd: folder.path() });
  const learned = await records("learn", "labels/examples.json", "site", "-o", "wrapper.json");
  assert.match(learned.stderr, /in `\.price`[^]*Wrote wrapper\.json/);
  const applied = await records("apply", "wrapper.json", "site", "-o", "out.csv");
  assert.match(applied.stderr, /4 records from 3 pages.*\n +1 page: no records \(gone\.html\)/);
  assert.deepEqual(Deno.readTextFileSync(folder.path("out.csv")).trim().replaceAll('"', "").split(/\r?\n/), [
    "id,name,price",
    "planes.html,Jack plane,64.00",
    "planes.html,'=Block plane,28.25",
    "saws.html,Säge,24.50",
    "saws.html,Bow saw,9.99",
  ]);
});

Deno.test("records learn does not write over its examples", async () => {
  using folder = scratch(FILES);
  const examples = folder.path("labels/examples.json");
  const { code, stderr } = await winnow(["records", "learn", examples, "-o", examples]);
  assert.notEqual(code, 0);
  assert.match(stderr, /would replace the input/);
});

Deno.test("records discover prints each page's list", async () => {
  using folder = scratch(FILES);
  const { stdout, stderr } = await winnow(["records", "discover", folder.path("site")]);
  assert.deepEqual(parseLines(stdout).map(({ price }) => price), ["64.00", "28.25", "24.50", "9.99"]);
  assert.match(stderr, /No list was found on 1/);
});

Deno.test("records learn writes to standard output for -o -, and never over an unlabelled page", async () => {
  using folder = scratch(FILES);
  const learn = (...args) => winnow(["records", "learn", "labels/examples.json", ...args], { cwd: folder.path() });
  assert.equal(JSON.parse((await learn("-o", "-")).stdout).version, 1);
  assert.match((await learn("site", "-o", "site/planes.html")).stderr, /would replace the input/);
  assert.equal(folder.read("site/planes.html"), FILES["site/planes.html"]);
});
