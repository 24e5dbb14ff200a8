import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readPages } from "winnow";
import { notebookNames, NOTEBOOKS } from "../../tools/notebooks/lessons.ts";
import { SAMPLE_PAGES, scratch } from "../support.ts";
import { inBrowser, openBrowser, openLab } from "./lab.ts";

/** Waits until the page holds `count` plots, each with a mark that can be seen. */
function plotsDrawn(page, selector, count) {
  return page.waitForFunction(([selector, count]) => {
    const isDrawn = (plot) => [...plot.querySelectorAll(".role-mark path")].some((mark) => mark.getBBox().width > 0);
    return [...document.querySelectorAll(selector)].filter(isDrawn).length === count;
  }, [selector, count]);
}

inBrowser("JupyterLab draws every plot of every notebook, as stored and when run, with no error", async (test) => {
  await using lab = await openLab();
  for (const name of notebookNames()) {
    await test.step(name, async () => {
      const plots =
        (await Deno.readTextFile(join(NOTEBOOKS, name))).split('"application/vnd.vegalite.v5+json"').length - 1;
      await lab.open(name);
      await plotsDrawn(lab.page, ".vega-embed", plots);
      await lab.runAll();
      await plotsDrawn(lab.page, ".vega-embed", plots);
      assert.deepEqual(
        await lab.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').allTextContents(),
        [],
      );
      assert.deepEqual(lab.errors, []);
    });
  }
});

inBrowser("long work shows its progress, and an interrupt stops the cell and keeps the variables", async () => {
  await using lab = await openLab();
  await lab.open(
    "interrupt.ipynb",
    `import { readPages } from "winnow";
    const treasure = "still here";
    const pages = readPages(Array.from({ length: 100_000 }, (_, n) => ({ text: \`Page \${n}.\` })));
    const busy = (row) => { for (const end = Date.now() + 2; Date.now() < end;); return true; };`,
    "await pages.filter(busy).toArray()",
    "`${treasure}, ${(await pages.toArray()).length} pages`",
  );
  await lab.menu("Run", "Run All Cells");
  await lab.page.getByText(/█*░+ \d+% .* left/).waitFor();
  await lab.menu("Kernel", "Interrupt Kernel");
  await lab.page.getByText("Your variables are kept").first().waitFor();
  await lab.idle();
  await lab.page.locator(".jp-CodeCell .jp-InputPrompt").last().click();
  await lab.menu("Run", "Run Selected Cell and Do not Advance");
  await lab.page.getByText("still here, 100000 pages").waitFor();
  assert.equal(await lab.page.getByText("░").count(), 0, "The bar is gone.");
  assert.deepEqual(lab.errors, []);
});

inBrowser("in JupyterLab, a page's text is neither run nor set as mathematics", async () => {
  const text = "<img src=x onerror=alert(1)> costs $5 or $6";
  await using lab = await openLab();
  await lab.open("text.ipynb", `import { readPages } from "winnow"; readPages([{ text: ${JSON.stringify(text)} }])`);
  await lab.runAll();
  await lab.page.locator("td", { hasText: "costs" }).waitFor();
  await lab.page.waitForLoadState("networkidle");
  assert.equal(await lab.page.locator("td").last().innerText(), text);
  assert.deepEqual(lab.errors, []);
});

inBrowser("a lesson's solutions open as a page, and not as source", async () => {
  await using lab = await openLab();
  await lab.open("solutions.ipynb", "Deno.jupyter.md`[solutions](solutions/04-words.md)`");
  await lab.runAll();
  await lab.page.getByRole("link", { name: "solutions" }).click();
  await lab.page.locator(".jp-MarkdownViewer h1", { hasText: "Solutions" }).waitFor();
});

inBrowser("the report draws every plot, asks for no other file, and fits a phone", async () => {
  using folder = scratch();
  const path = folder.path("report.html");
  await readPages(SAMPLE_PAGES).extract().dedupe().dropRepeats().report(path);
  await using browser = await openBrowser();
  const { page, errors } = browser;
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.setViewportSize({ width: 375, height: 800 });
  await page.goto(pathToFileURL(path).href);
  await plotsDrawn(page, ".narrow", 5);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  const boxesOf = (selector) =>
    page.locator(`${selector}:visible`).evaluateAll((nodes) =>
      nodes.map((node) => node.getBoundingClientRect().toJSON())
    );
  assert.ok((await boxesOf("svg text")).every(({ width, height }) => height >= 11 || width === 0));
  assert.ok((await boxesOf("td")).every(({ right }) => right <= 375));
  assert.deepEqual([errors, requests], [[], [pathToFileURL(path).href]]);
});
