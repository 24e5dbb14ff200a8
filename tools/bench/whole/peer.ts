// What people run instead. Usage: peer.ts readability|ngrams|walk PYTHON NLTK_DATA PAGE...
import { Buffer } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { decodePage } from "../../../lib/core/decode.ts";

const [job, python, data, ...files] = Deno.args;
const pages = files.values().map((file) => {
  const stored = Deno.readFileSync(file);
  return decodePage(file.endsWith(".gz") ? gunzipSync(stored) : Buffer.from(stored));
});

const texts = pages.map((page) => {
  const { document } = parseHTML(page) as unknown as { document: { documentElement: unknown } };
  return document.documentElement ? new Readability(document as never).parse()?.textContent ?? "" : "";
}).toArray();
if (job !== "readability") {
  const { runPython } = await import("../../words/nltk.ts");
  await runPython({ python, env: {} }, new URL("peer.py", import.meta.url), [data, job], texts);
}
