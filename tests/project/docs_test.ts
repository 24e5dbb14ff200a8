import assert from "node:assert/strict";
import { cpSync, existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import { Corpus } from "winnow";
import { referenceText } from "../../tools/reference.ts";
import { ROOT, run, scratch } from "../support.ts";

const pages = ["README.md", ...globSync("docs/*.md", { cwd: ROOT })];

/** A page's examples build on each other, so each is a block inside the one before, where it may reuse a name. */
function programOf(blocks) {
  const IMPORT = /^import (?:type )?(\{[^}]*\}|\w+) from (".*");$/gm;
  const dynamic = (block) =>
    block.replace(IMPORT, (line, names, module) => {
      if (line.startsWith("import type")) return "";
      return `const ${
        names.startsWith("{") ? names.replaceAll(" as ", ": ") : `{ default: ${names} }`
      } = await import(${module});`;
    });
  return `import { readPages } from "winnow";\n${blocks.map((block) => `{\n${dynamic(block)}`).join("\n")}${
    "}".repeat(blocks.length)
  }`;
}

async function assertRuns(blocks) {
  using folder = scratch({ "example.ts": programOf(blocks) });
  cpSync(join(ROOT, "data"), folder.path("data"), { recursive: true });
  const args = ["run", "-A", "--config", join(ROOT, "deno.json"), "example.ts"];
  const { code, stderr } = await run(Deno.execPath(), args, { cwd: folder.path() });
  assert.equal(code, 0, stderr);
}

function examplesIn(text) {
  return Array.from(text.matchAll(/^```ts\n([^]*?)^```/gm), ([, code]) => code);
}

for (const page of pages) {
  const text = Deno.readTextFileSync(join(ROOT, page));
  if (examplesIn(text).length > 0) Deno.test(`the examples in ${page} run`, () => assertRuns(examplesIn(text)));
}

Deno.test("the examples in doc comments run", async () => {
  const sources = globSync("lib/**/*.ts", { cwd: ROOT }).map((file) => Deno.readTextFileSync(join(ROOT, file)));
  const blocks = sources.flatMap((source) => examplesIn(source.replace(/^ *\* ?/gm, "")));
  assert.ok(blocks.length > 0);
  await assertRuns(blocks);
});

Deno.test("every link in the docs leads to a file, and the README lists every page", () => {
  for (const page of pages) {
    const prose = Deno.readTextFileSync(join(ROOT, page)).replace(/```[^]*?```|`[^`\n]*`/g, "");
    for (const [, link] of prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      assert.ok(existsSync(join(ROOT, dirname(page), link)), `${page}: ${link}`);
    }
  }
  const readme = Deno.readTextFileSync(join(ROOT, "README.md"));
  for (const page of pages.slice(1)) assert.ok(readme.includes(page.replace("\\", "/")), page);
});

Deno.test("the reference says what the doc comments say", async () => {
  const stored = Deno.readTextFileSync(join(ROOT, "docs/reference.md"));
  assert.ok(stored === await referenceText(), 'It is out of date. Run "deno task reference".');
});

Deno.test("every method of a corpus shows a comment and an example in an editor", async () => {
  const { stdout } = await run(Deno.execPath(), ["doc", "--json", "lib/mod.ts"], { cwd: ROOT });
  const { symbols } = Object.values(JSON.parse(stdout).nodes)[0];
  const { methods } = symbols.find(({ name }) => name === "Corpus").declarations[0].def;
  const documented = methods.filter(({ jsDoc }) => jsDoc?.doc && jsDoc.tags?.some(({ kind }) => kind === "example"));
  const names = Object.getOwnPropertyNames(Corpus.prototype).filter((name) => !/^(constructor|display)$/.test(name));
  assert.deepEqual(names.filter((name) => !documented.some((method) => method.name === name)), []);
});
