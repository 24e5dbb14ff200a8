import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { ROOT, winnow } from "../support.ts";

const read = (path) => Deno.readTextFileSync(join(ROOT, path));
const files = globSync("lib/**/*.ts", { cwd: ROOT });
const imports = files.flatMap((file) =>
  Array.from(
    read(file).matchAll(/(?:^(?:import|export|\}) .*?from |^import |import\()"([^"]+)"/gm),
    ([, specifier]) => ({ file, specifier }),
  )
);
const links = imports.filter(({ specifier }) => specifier.startsWith("."))
  .map(({ file, specifier }) => ({ file, target: join(dirname(file), specifier) }));

Deno.test("imports between folders run one way", () => {
  // A folder may import from those on its own line and on the lines above. The entry points in lib/ come last.
  const layers = [
    ["core", "text", "structure", "models"],
    ["read"],
    ["extract"],
    ["clean"],
    ["words"],
    ["count"],
    ["write"],
    ["show"],
    ["run"],
    ["corpus"],
    ["records"],
    ["workspace"],
    ["cli"],
  ];
  const layerOf = (path) => {
    const [, folder, ...below] = path.split(sep);
    const layer = below.length === 0 ? layers.length : layers.findIndex((folders) => folders.includes(folder));
    assert.ok(layer >= 0, `${folder} is in no layer`);
    return layer;
  };
  // Recipes must know the step that applies a wrapper. The next test shows that it needs no corpus.
  const recordsStep = join("lib", "records", "step.ts");
  assert.deepEqual(links.filter(({ file, target }) => target !== recordsStep && layerOf(target) > layerOf(file)), []);
});

Deno.test("no file imports itself by way of others, not even for a type", () => {
  const targets = Map.groupBy(links, ({ file }) => file);
  const [done, circles] = [new Set(), []];
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" > "));
    if (path.includes(file) || done.has(file)) return;
    for (const { target } of targets.get(file) ?? []) visit(target, [...path, file]);
    done.add(file);
  };
  for (const file of files) visit(file, []);
  assert.deepEqual(circles, []);
});

Deno.test("the library uses no private part of Deno", () => {
  assert.deepEqual(files.filter((file) => /Deno\.internal|Deno, "internal"/.test(read(file))), []);
});

Deno.test("the npm package names the library's dependencies and version, as deno.json does", async () => {
  const [deno, npm] = ["deno.json", "package.json"].map((name) => JSON.parse(read(name)));
  const bare = imports.map(({ specifier }) => specifier).filter((name) => !/^(\.|node:)/.test(name));
  const used = new Set(bare.map((name) => /^(@[^/]+\/)?[^/]+/.exec(name)[0]));
  assert.deepEqual(
    npm.dependencies,
    Object.fromEntries([...used].map((name) => [name, deno.imports[name]?.split("@").at(-1)])),
  );
  assert.deepEqual([npm.version, (await winnow(["--version"])).stdout.trim()], [deno.version, deno.version]);
});

Deno.test("the lock file names no registry", () => {
  assert.doesNotMatch(read("deno.lock"), /"tarball"|https?:/);
});
