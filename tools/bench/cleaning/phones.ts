import { findPhoneNumbersInText } from "libphonenumber-js/max";
import { join } from "node:path";
import { readPages } from "winnow";
import { percent, printHeader, printRow } from "../table.ts";

const digitsOf = (text: string): string => text.replace(/\D/g, "");

/**
 * Looks for phone numbers in all the text of real pages. A page's `tel:` links say what some of its numbers are, which
 * gives the recall. The other hits are written to a file, to be judged by reading.
 */
export async function measurePhones(shared: string): Promise<void> {
  const pages = readPages(["mixed", "multilingual"].map((set) => join(shared, "pages", set, "html")), { jobs: 1 });
  const linked = new Map<string, Set<string>>();
  for await (const { id, html } of pages) {
    const labels = [...html!.matchAll(/<a\s[^>]*href=["']?tel:[^>]*>([^<]*)</gi)].map(([, label]) => label);
    linked.set(
      id,
      new Set(labels.map((label) => digitsOf(label.replace(/&#?\w+;/g, ""))).filter((n) => n.length >= 7)),
    );
  }
  const all = pages.extract({ method: "all" });
  const cuts = Map.groupBy(await all.redact("phone").removed().rows(), ({ step, id }) => `${step} ${id}`);
  const finders = {
    "`redact()`": (id: string) => (cuts.get(`redact ${id}`) ?? []).map(({ text }) => text),
    "libphonenumber's search, for the US": (_: string, text: string) =>
      findPhoneNumbersInText(text, "US").map(({ startsAt, endsAt }) => text.slice(startsAt, endsAt)),
  };
  const rows = await all.toArray();
  printHeader("finder", "linked numbers", "found", "other hits, once a page");
  for (const [name, find] of Object.entries(finders)) {
    let [numbers, found] = [0, 0];
    const others: string[] = [];
    for (const { id, text } of rows) {
      const hits = [...new Set(find(id, text))];
      const shown = [...linked.get(id)!].filter((number) => digitsOf(text).includes(number));
      const isHit = (number: string, hit: string): boolean => digitsOf(hit).includes(number.slice(-7));
      numbers += shown.length;
      found += shown.filter((number) => hits.some((hit) => isHit(number, hit))).length;
      for (const hit of hits.filter((hit) => !shown.some((number) => isHit(number, hit)))) {
        const at = text.indexOf(hit);
        others.push(
          JSON.stringify(`${text.slice(Math.max(0, at - 25), at)}⟦${hit}⟧${text.substr(at + hit.length, 12)}`),
        );
      }
    }
    const path = Deno.makeTempFileSync({ suffix: ".txt" });
    Deno.writeTextFileSync(path, others.join("\n"));
    printRow(name, numbers, percent(found / numbers), `${others.length}, in ${path}`);
  }
}
