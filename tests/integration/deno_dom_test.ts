import assert from "node:assert/strict";
import { join } from "node:path";
import { parseLines, ROOT, run, scratch } from "../support.ts";

// deno_dom is only on JSR. It is loaded in a child without the lock file, so that the other tests never need JSR.
const CONFIG = join(ROOT, "deno.json");
const FLAGS = ["--quiet", "--no-lock", "--config", CONFIG];
const { deno_dom: specifier } = JSON.parse(Deno.readTextFileSync(CONFIG)).imports;
const fetched = await run(Deno.execPath(), ["cache", ...FLAGS, specifier], { signal: AbortSignal.timeout(60_000) });

const PAGE = "<html><body><nav>Home</nav><main><p>High <b>water</b></p><ul><li>Ebb</li></ul></main></body></html>";
const SCRIPT = `
import { DOMParser } from "deno_dom";
import { readPages } from "winnow";

const page = ${JSON.stringify(PAGE)};
const using = (reader, format) => readPages([page]).extract({ parser: DOMParser, using: reader, format });
const corpora = [
  using((document) => document.querySelector("p").textContent),
  using((document) => document.querySelectorAll("p, ul"), "markdown"),
  readPages([new DOMParser().parseFromString(page, "text/html")]).extract({ select: "main" }),
];
for (const corpus of corpora) console.log(JSON.stringify((await corpus.toArray())[0].text));
`;

Deno.test(
  "deno_dom's documents and elements are read, where JSR can be reached",
  { ignore: fetched.code !== 0 },
  async () => {
    using folder = scratch({ "script.ts": SCRIPT });
    const { code, stdout, stderr } = await run(Deno.execPath(), ["run", "-A", ...FLAGS, folder.path("script.ts")]);
    assert.equal(code, 0, stderr);
    assert.deepEqual(parseLines(stdout), ["High water", "High **water**\n\n- Ebb", "High water\nEbb"]);
  },
);
