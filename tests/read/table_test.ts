import assert from "node:assert/strict";
import { readTableFile } from "../../lib/read/table.ts";
import { writeTable } from "../../lib/write/table.ts";
import { scratch } from "../support.ts";

async function tableOf(name, content, options?) {
  using folder = scratch({ [name]: content });
  return await readTableFile(folder.path(name), options);
}

Deno.test("every table that is exported reads back the same", async () => {
  const rows = [
    { id: "007", isbn: "9780140449136", price: 9.5, sold: true, authors: ["Ann", "Bo"], note: "=1+1", word: "true" },
    { id: "12", isbn: "1", price: -2e-7, sold: null, authors: [], note: 'Two\n"lines"; one, cell', word: "false" },
  ];
  const columns = Object.keys(rows[0]);
  for (const name of ["a.csv", "a.tsv", "a.csv.gz", "a.json", "a.jsonl", "a.parquet"]) {
    using folder = scratch();
    await writeTable(folder.path(name), columns, ReadableStream.from(rows), []);
    assert.deepEqual(await readTableFile(folder.path(name)), { columns, rows, warnings: [] }, name);
  }
});

Deno.test("a table gives the same rows however it was saved", async () => {
  const rows = [{ id: "1", zip: "01234", score: 1.5, ok: true }, { id: "2", zip: "99501", score: null, ok: false }];
  const layouts = {
    "plain.csv": "id,zip,score,ok\n1,01234,1.5,true\n2,99501,,false\n",
    "excel.csv": "\ufeffLabels;;;\r\n;;;\r\nid;zip;score;ok\r\n1;01234;1,5;TRUE\r\n;;;\r\n2;99501;;FALSE\r\n",
    "quoted.csv": '"id","zip","score","ok"\n"1","01234","1.5","True"\n"2","99501","","False"',
    "titled.tsv": "My labels, March\n\nid\tzip\tscore\tok\n1\t01234\t1.5\ttrue\n2\t99501\t\tfalse\n",
    "grouped.csv": "Place,,Result,Check\nid,zip,score,ok\n1,01234,1.5,true\n2,99501,,false\n",
    "wrapped.json": JSON.stringify({ count: 2, items: rows }, null, 2),
  };
  for (const [name, content] of Object.entries(layouts)) {
    assert.deepEqual((await tableOf(name, content)).rows, rows, name);
  }
});

Deno.test("a table of one column, or of no rows, is read", async () => {
  assert.deepEqual((await tableOf("a.csv", 'word\nferry\n"a, b"\n')).rows, [{ word: "ferry" }, { word: "a, b" }]);
  assert.deepEqual(await tableOf("a.csv", "id,label\n"), { columns: ["id", "label"], rows: [], warnings: [] });
});

Deno.test("a table that cannot be read whole is refused, with the row", async () => {
  await assert.rejects(tableOf("a.csv", "id,label\n1,a\n2,b\n3,c,d\n"), /a.csv" cannot be read: row 3: more cells/);
  await assert.rejects(tableOf("a.jsonl", '{"a":1}\n{"a"\n'), /row 2: not valid JSON/);
  await assert.rejects(tableOf("a.xlsx", ""), /is not a table. Give a .csv/);
});
