import assert from "node:assert/strict";
import { readPages } from "winnow";
import { scoreManual } from "../../tools/train/manual_scores.ts";
import { folderOf, MANUALS } from "../../tools/train/manuals.ts";

/** A manual that the model has not learned from. Its pages open and close with a bar of links and titles. */
const MANUAL = {
  name: "gtkmm",
  generator: "docbook",
  package: "gtkmm-documentation",
  folder: "usr/share/doc/gtkmm-documentation/tutorial/html",
  pages: "*.html",
  content: "body",
  template: ".navheader, .navfooter",
  either: ".toc",
  heading: ".titlepage .title",
};

Deno.test("the default cleaning gets nine in ten pages of a Debian manual right, and drops none", async () => {
  assert.ok(!MANUALS.some((manual) => manual.package === MANUAL.package));
  const rows = await readPages(folderOf(MANUAL)).extract().dedupe().dropRepeats().toArray();
  const { right, dropped } = scoreManual(MANUAL, rows);
  assert.ok(right >= 0.9, `${right} of the pages are right`);
  assert.equal(dropped, 0);
});
