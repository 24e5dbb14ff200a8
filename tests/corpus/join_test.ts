import assert from "node:assert/strict";
import { mock } from "node:test";
import { readPages, readTable, tableOf } from "winnow";
import { parseLines, scratch, toLines, winnow } from "../support.ts";

const ROWS = [{ id: "007", text: "The ferry sailed." }, { id: "7", text: "The bus left." }, { id: "c", text: "Rain." }];
const stances = async (corpus) => (await corpus.toArray()).map(({ stance }) => stance);

Deno.test("a file joins however it was saved, and the funnel counts what found no match", async () => {
  using folder = scratch({
    "clean.csv": "id,stance\n007,for\n7,against\n",
    "excel.csv": "\ufeffMy labels\r\n\r\nID;stance\r\n007 ;for \r\n;\r\n7;against\r\n7;against\r\n",
    "a.tsv": "stance\tid\nfor\t007\nagainst\t7\n",
    "a.jsonl": toLines([{ id: "007", stance: "for" }, { id: 7, stance: "against" }]),
  });
  for (const name of folder.names()) {
    const joined = readPages(ROWS).join(folder.path(name), { on: "id" });
    assert.deepEqual(await stances(joined), ["for", "against", undefined], name);
    assert.match((await joined.funnel().rows()).at(-1).reason, /1 document .*no match/);
  }
});

Deno.test("a join follows its file, replays on workers, and never loses the file to an export", async () => {
  using folder = scratch({ "in.jsonl": toLines(ROWS), "labels.csv": "id,stance\nc,for\n" });
  const path = folder.path("labels.csv");
  const joined = readPages(folder.path("in.jsonl")).join(path).dedupe();
  const rain = joined.vocabulary({ by: "stance" }).filter(({ word }) => /rain/i.test(word));
  assert.deepEqual(await stances({ toArray: () => rain.rows() }), ["for"]);
  Deno.writeTextFileSync(path, "id,stance\nc,against\n");
  assert.deepEqual(await stances({ toArray: () => rain.rows() }), ["against"]);
  await assert.rejects(joined.export(path, { overwrite: true }), /would replace the input/);

  await joined.export(folder.path("a.jsonl"));
  const args = ["clean", "in.jsonl", "--recipe", "a.jsonl.recipe.json", "--jobs", "2"];
  const { stdout, stderr } = await winnow(args, { cwd: folder.path() });
  assert.deepEqual(parseLines(stdout), await joined.toArray());
  assert.match(stderr, /join passed over 2: no match/);
});

Deno.test("a Table joins too, and its recipe says to export it", async () => {
  using folder = scratch({ "labels.csv": "id,stance\nc,for\n" });
  const joined = readPages(ROWS).join(readTable(folder.path("labels.csv")));
  assert.deepEqual(await stances(joined), [undefined, undefined, "for"]);
  Deno.writeTextFileSync(folder.path("labels.csv"), "id,stance\n7,against\n");
  assert.deepEqual(await stances(joined), [undefined, "against", undefined]);
  assert.throws(() => readPages(ROWS).withRecipe(joined.recipe()), /held a Table.*Export the table/);
});

Deno.test("a join loses no value whose name is taken, and reaches a page's chunks", async () => {
  const pages = readPages([{ id: "a", text: "Rain.", title: "Weather", topic: 1 }]);
  const labels = tableOf([{ id: "a", text: "note", title: "Mine", topic: 2, date: "5 March 2024" }]);
  assert.deepEqual(await pages.join(labels).toArray(), [{
    ...{ id: "a", text: "Rain.", title: "Weather", date: "2024-03-05", topic: 2 },
    ...{ joined_text: "note", joined_title: "Mine", source_topic: 1 },
  }]);
  assert.equal((await pages.chunk().join(labels).toArray())[0].topic, 2);
});

Deno.test("a join that cannot be right says why", async () => {
  const pages = readPages(ROWS);
  await assert.rejects(
    pages.join(tableOf([{ id: 7, a: 1 }, { id: "7", a: 2 }])).toArray(),
    /several different rows with id "7"/,
  );
  await assert.rejects(pages.join(tableOf([{ file: "7" }])).toArray(), /no column "id". It has: file/);
  assert.throws(() => pages.join("no-such.csv"), /There is no "no-such.csv"/);
  assert.throws(() => pages.join([{ id: "7" }]), /use tableOf/);
});

Deno.test("a script is told once how many rows found no match, whatever it does with them", async () => {
  using folder = scratch({ "some.csv": "id,stance\nc,for\n", "all.csv": "id,stance\n007,a\n7,b\nc,c\n" });
  async function warningsOf(act) {
    const warn = mock.method(console, "warn", () => {});
    await act().finally(() => warn.mock.restore());
    return warn.mock.calls.map((call) => call.arguments[0]);
  }
  const uses = [
    (corpus) => corpus.toArray(),
    (corpus) => corpus.export(folder.path("out.jsonl")),
    (corpus) => corpus.keyness({ by: "stance" }).rows(),
    (corpus) => corpus.ngrams(1, { by: "stance" }).rows(),
  ];
  for (const use of uses) {
    const warned = (name) => warningsOf(() => use(readPages(ROWS).join(folder.path(name))));
    assert.deepEqual(await warned("some.csv"), ["join() found no match for 2 of 3 documents."]);
    assert.deepEqual(await warned("all.csv"), []);
  }
  const table = tableOf(ROWS).join(folder.path("some.csv"));
  assert.deepEqual(await warningsOf(() => table.rows()), ["join() found no match for 2 of 3 rows."]);
});
