import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, scratch } from "../support.ts";

const PROGRAM = `
import { readPages } from "winnow";
const pages = [["a", "One two three."], ["a", "One."], ["b", "One two three."]].map(([site, text]) => ({ site, text }));
const recipe = readPages(pages).dropSmallSites({ minPages: 2 }).dropShort({ minWords: 2 }).recipe();
const removed = await readPages(pages, { jobs: 2 }).withRecipe(recipe).removed().rows();
console.log(removed.map(({ reason }) => reason).sort().join());
`;

Deno.test("the two steps of docs/architecture.md need only their file and their method", async () => {
  using copy = scratch({ "program.ts": PROGRAM });
  for (const name of ["lib", "deno.json", "deno.lock"]) cpSync(join(ROOT, name), copy.path(name), { recursive: true });
  const page = Deno.readTextFileSync(join(ROOT, "docs/architecture.md"));
  let corpus = Deno.readTextFileSync(copy.path("lib/corpus/corpus.ts"));
  for (const [, source] of page.matchAll(/^```ts step\n([^]*?)^```/gm)) {
    const [, name, options] = /export const (\w+): Step<(\w+)>/.exec(source);
    Deno.writeTextFileSync(copy.path(`lib/clean/${name}.ts`), source);
    const method = `${name}(options?: ${options}): Corpus<R> { return this.#then(${name}, arguments); }`;
    corpus = `import { ${name}, type ${options} } from "../clean/${name}.ts";\n${
      corpus.replace(/\}\n\n(?= {2}\/\/ Cleaning)/, `}\n${method}\n\n`)
    }`;
  }
  Deno.writeTextFileSync(copy.path("lib/corpus/corpus.ts"), corpus);
  const deno = (...args) => run(Deno.execPath(), args, { cwd: copy.path() });
  const { stdout, stderr } = await deno("run", "-A", "--check", "program.ts");
  assert.equal(stdout.trim(), "site has under 2 pages,under 2 words", stderr);

  // An option that the schema has and the comment lacks does not compile.
  const step = copy.path("lib/clean/dropShort.ts");
  Deno.writeTextFileSync(step, Deno.readTextFileSync(step).replace("options: {", "options: { other: z.int(),"));
  assert.match(
    (await deno("check", "lib/clean/dropShort.ts")).stderr,
    /not assignable to type 'Step<DropShortOptions>'/,
  );
});
