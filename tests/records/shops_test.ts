import assert from "node:assert/strict";
import { learnWrapper } from "winnow/records";
import { pagesOf, SHOPS } from "./shops.ts";

const FIELDS = {
  "a price that the example shares with its e-book": ({ price }) => ({ price }),
  "a list of one author": ({ authors }) => ({ authors }),
  "an author as plain text": ({ authors }, shop) => ({ author: authors.join(/heading/.test(shop) ? " and " : ", ") }),
  "a description of one paragraph": ({ description }) => ({ description: description.join("\n") || null }),
};

for (const shop of Object.keys(SHOPS)) {
  const { books, pages } = pagesOf(shop, 60);
  for (const [kind, fieldOf] of Object.entries(FIELDS)) {
    Deno.test(`${kind} is right on every page, and not doubted: ${shop}`, async () => {
      const records = books.map((book) => ({ title: book.title, ...fieldOf(book, shop) }));
      for (const options of [{}, { pages }]) {
        const wrapper = await learnWrapper({ page: pages[0], records: records[0] }, options);
        const rows = await wrapper.apply(pages).rows();
        const filled = (_, at) => Object.values(records[at]).every(Boolean);
        assert.deepEqual(rows.map(({ id: _, suspect: __, ...record }) => record), records, String(wrapper));
        assert.deepEqual(rows.filter(filled).filter(({ suspect }) => suspect), []);
      }
    });
  }
}
