import assert from "node:assert/strict";
import { Worker } from "node:worker_threads";
import { readPages } from "winnow";
import { dice, madeUpRows, scratch, toLines } from "../support.ts";

const recipe = (pages) => pages.dedupe().dropRepeats().dropSentences(/kalomine/).tokenize().stem();
const byId = (rows) => rows.toSorted((a, b) => a.id < b.id ? -1 : 1);

/** Calls `onTask` with each worker that is sent a task, until disposed. */
function watchWorkers(onTask) {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...args) {
    postMessage.apply(this, args);
    onTask(this);
  };
  return { [Symbol.dispose]: () => Worker.prototype.postMessage = postMessage };
}

Deno.test("a small job sends nothing to a worker", async () => {
  let tasks = 0;
  using _ = watchWorkers(() => tasks++);
  assert.equal((await readPages([{ text: "Ferry late." }]).dedupe().toArray()).length, 1);
  assert.equal(tasks, 0);
});

Deno.test("the rows are the same for any number of jobs, order of input, sharding and memory", async () => {
  const rows = madeUpRows(600, 1);
  const expected = byId(await recipe(readPages(rows, { jobs: 1 })).toArray());
  assert.ok(expected.length < rows.length && expected.some((row) => !row.text.includes("Sign up")));
  for (const seed of [1, 2, 3]) {
    const roll = dice(seed);
    const shuffled = rows.map((row) => [roll(1e9), row]).sort(([a], [b]) => a - b).map(([, row]) => row);
    const shards = Object.entries(Object.groupBy(shuffled, () => `${roll(seed * 4)}.jsonl`));
    using folder = scratch(Object.fromEntries(shards.map(([name, some]) => [name, toLines(some)])));
    const actual = await recipe(readPages(folder.path(), { jobs: seed, memory: roll(2) * 256 })).toArray();
    assert.deepEqual(
      actual.map((row) => row.id),
      shards.toSorted(([a], [b]) => a < b ? -1 : 1).flatMap(([, some]) => some)
        .map((row) => row.id).filter((id) => expected.some((row) => row.id === id)),
    );
    assert.ok(JSON.stringify(byId(actual)) === JSON.stringify(expected), `seed ${seed}`);
  }
});

Deno.test("a worker that dies costs no page", async () => {
  const rows = madeUpRows(600, 2);
  const expected = await readPages(rows, { jobs: 1 }).dedupe().toArray();
  let tasks = 0;
  using _ = watchWorkers((worker) => ++tasks % 3 === 1 && worker.terminate());
  assert.deepEqual(await readPages(rows, { jobs: 2 }).dedupe().toArray(), expected);
  assert.ok(tasks > 1);
});

Deno.test("a mistake that a worker meets reaches the caller as it is", async () => {
  const pages = readPages([{ html: "<p>Ferry</p>" }], { jobs: 2 });
  await assert.rejects(pages.tokenize().toArray(), { name: "UsageError", message: /Add .extract\(\)/ });
});

Deno.test("a row's values come back unchanged from the cache, from disk and from a worker", async () => {
  const odd = {
    zero: -0,
    nothing: NaN,
    long: 10n ** 30n,
    small: 5n,
    half: `${"x".repeat(80)}\ud83d`,
    marked: `\ufeff${"é".repeat(80)}`,
    day: new Date(-5),
    lookup: new Map([[1, -0]]),
    bytes: Uint8Array.of(1, 2),
    names: JSON.parse('{ "__proto__": 1, "constructor": 2, "toJSON": 3 }'),
  };
  for (const options of [{}, { memory: 0 }, { jobs: 2 }]) {
    const [row] = await readPages([{ id: "a", text: "Ferry delayed.", odd }], options).dedupe().toArray();
    assert.deepEqual(row.odd, odd);
  }
});
