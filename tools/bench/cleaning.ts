// The accuracy of the cleaning steps, and their speed on one core.
// Usage: cleaning.ts SHARED_FOLDER [planted|manuals|copies|phones|languages|speed ...]
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { measureCopies } from "./cleaning/copies.ts";
import { measureLanguages } from "./cleaning/languages.ts";
import { measureManuals } from "./cleaning/manuals.ts";
import { measurePhones } from "./cleaning/phones.ts";
import { measurePlanted } from "./cleaning/planted.ts";
import { measureSpeed } from "./cleaning/speed.ts";

const [shared, ...chosen] = Deno.args;
const truth = new TextDecoder().decode(gunzipSync(Deno.readFileSync(join(shared, "pages/mixed/truth.jsonl.gz"))));
const pages: { type: string; text: string }[] = truth.trim().split("\n").map((line) => JSON.parse(line));

/** Articles that share no long line with an earlier one, so that whatever repeats was put there. */
function articles(): string[] {
  const seen = new Set<string>();
  return pages.filter(({ type }) => type === "article").flatMap(({ text }) => {
    const lines = text.split("\n").map((line) => line.trim()).filter(Boolean);
    const long = lines.filter(({ length }) => length > 40);
    if (long.length < 6 || long.some((line) => seen.has(line))) return [];
    long.forEach((line) => seen.add(line));
    return [lines.join("\n")];
  });
}

const PARTS: Record<string, () => Promise<void>> = {
  planted: () => measurePlanted(articles()),
  manuals: measureManuals,
  copies: () => measureCopies(articles()),
  phones: () => measurePhones(shared),
  languages: () => measureLanguages(),
  speed: () => measureSpeed(pages.map(({ text }) => text)),
};

for (const part of chosen.length > 0 ? chosen : Object.keys(PARTS)) {
  await PARTS[part]();
  console.log();
}
