import assert from "node:assert/strict";
import { parquetMetadata } from "hyparquet";
import { parquetWriteBuffer } from "hyparquet-writer";
import { readPages } from "winnow";
import { pythonEnvironment } from "../../lib/core/python.ts";
import { ROOT, scratch, winnow } from "../support.ts";

Deno.test("on Spark a join finds its file by a relative path, and Parquet columns keep their types", async () => {
  const spark = await pythonEnvironment("spark", { conda: ["pyspark=4", "openjdk=17"], pip: ["pyspark>=4,<5"] }, ROOT);
  const columnData = [
    { name: "id", data: ["a", "b"], type: "STRING" },
    { name: "text", data: ["The ferry sailed.", "The bus left."], type: "STRING" },
    { name: "score", data: [1, 2], type: "DOUBLE" },
  ];
  using folder = scratch({
    "in.parquet": new Uint8Array(parquetWriteBuffer({ columnData })),
    "labels.csv": "id,stance\nb,for\n",
    "recipe.json": JSON.stringify({ version: 1, steps: [{ step: "join", options: { table: "labels.csv" } }] }),
  });
  const args = ["clean", "in.parquet", "--recipe", "recipe.json", "--spark", "local[1]", "-o", "set"];
  const { code, stderr } = await winnow(args, {
    cwd: folder.path(),
    env: { ...spark.env, PYSPARK_PYTHON: spark.python },
  });
  assert.equal(code, 0, stderr);
  assert.match(stderr, /join passed over 1: no match/);
  assert.deepEqual((await readPages(folder.path("set")).toArray()).map(({ stance }) => stance ?? null), [null, "for"]);
  const { schema } = parquetMetadata(Deno.readFileSync(folder.path("set/data/train-00000-of-00001.parquet")).buffer);
  assert.equal(schema.find(({ name }) => name === "score").type, "DOUBLE");
});
