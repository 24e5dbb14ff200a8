import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { inBrowser, openLab } from "./lab.ts";

const START = `import { readPages } from "winnow"; const text = readPages("../data/pages").extract();`;

const outputOf = (lab, index) => lab.cell(index).locator(".jp-OutputArea");

async function runCell(lab, index) {
  await lab.cell(index).locator(".jp-InputPrompt").click();
  await lab.menu("Run", "Run Selected Cell and Do not Advance");
}

/** Runs all cells, and returns the error that the one at `index` shows. No later cell may have run. */
async function errorThatStops(lab, index) {
  await lab.menu("Run", "Run All Cells");
  await outputOf(lab, index).getByText(/Error/).waitFor();
  await lab.idle();
  assert.equal(await outputOf(lab, index + 1).innerText(), "");
  return await outputOf(lab, index).innerText();
}

async function isAlive(pid) {
  const { stdout } = await new Deno.Command("ps", { args: ["-o", "stat=", "-p", String(pid)] }).output();
  return /^\s*[^Z\s]/.test(new TextDecoder().decode(stdout));
}

inBrowser("the kernel in JupyterLab", async (test) => {
  await using lab = await openLab();

  await test.step("the server starts with no stack trace", () => {
    assert.doesNotMatch(lab.log(), /yarn|Traceback/);
  });

  await test.step("a missing comma is a SyntaxError that points at the place", async () => {
    await lab.open("comma.ipynb", `const noise = [\n  "one"\n  "two",\n];`, "noise");
    assert.match(await errorThatStops(lab, 0), /SyntaxError: Expected ','.*3 \| +"two".*line 3, column 3/s);
  });

  await test.step("Run All stops at a mistake, even one that is found only when a value is shown", async () => {
    for (
      const [index, mistake] of [`text.redact("emails")`, `readPages("../data/pags")`, `text.explain("x")`].entries()
    ) {
      await lab.open(`stop-${index}.ipynb`, START, mistake, `await text.export("all.jsonl")`);
      assert.match(await errorThatStops(lab, 1), /^UsageError/);
      assert.ok(!existsSync(join(lab.folder, "notebooks/all.jsonl")));
    }
  });

  await test.step("after Restart and Run All, each value is under its cell", async () => {
    const values = Array.from({ length: 100 }, (_, index) => String(index));
    await lab.open("values.ipynb", ...values);
    await lab.menu("Edit", "Clear Outputs of All Cells");
    await lab.menu("Kernel", "Restart Kernel and Run All Cells…");
    await lab.page.getByRole("button", { name: "Confirm Kernel Restart" }).click();
    await lab.finished();
    assert.deepEqual(
      await lab.page.locator(".jp-CodeCell .jp-OutputArea-output").allInnerTexts().then(trimmed),
      values,
    );
    assert.equal(await lab.page.locator(".jp-CodeCell:has(.jp-OutputArea-output)").count(), values.length);
  });

  await test.step("an export with no await shows its result or its error, though garbage is collected", async () => {
    const churn = "const churn = async () => { await 0; for (let n = 0; n < 300; n++) Array(1e5).fill(n); };";
    await lab.open(
      "export.ipynb",
      START + churn,
      `churn(); text.export("a.jsonl")`,
      `churn(); text.export("a.xyz")`,
      "1",
    );
    assert.match(await errorThatStops(lab, 2), /a\.xyz/);
    assert.match(await outputOf(lab, 1).innerText(), /Wrote \d+ rows/);
  });

  await test.step("Tab lists the methods of a call's result, and Shift-Tab gives options and an example", async () => {
    await lab.open("hints.ipynb", START, "");
    await runCell(lab, 0);
    await lab.cell(0).getByText("[1]:").waitFor();
    const editor = lab.cell(1).locator(".cm-content");
    await editor.fill("text.dedupe().");
    await editor.press("Tab");
    await lab.page.locator(".jp-Completer-item", { hasText: "dropRepeats" }).waitFor();
    await editor.press("Escape");
    await editor.fill("text.ngrams(");
    await editor.press("Shift+Tab");
    const tooltip = lab.page.locator(".jp-Tooltip");
    await tooltip.getByText("minCount?: number").waitFor();
    assert.match(await tooltip.innerText(), /\.ngrams\(\d.*minCount\?: number \w+/s);
  });

  await test.step("a misspelt method says which was meant", async () => {
    await lab.open("misspelt.ipynb", START, "text.dedupe().ngram(3)", "1");
    assert.match(await errorThatStops(lab, 1), /ngram is not a function\. Did you mean "ngrams"\?/);
  });

  await test.step("an interrupt stops a loop of the user's own, and the variables stay", async () => {
    const loops = [
      "while (true) turns++;",
      "for await (const row of text) while (true) turns++;",
      "while (true) await new Promise((wake) => setTimeout(wake, 60_000, turns++));",
      `while (true) await Deno.stat(".", turns++);`,
    ];
    const look =
      `const seen = turns; await text.toArray(); console.log(seen > 0 && turns === seen ? "still" : "wrong");`;
    for (const [index, loop] of loops.entries()) {
      await lab.open(`loop-${index}.ipynb`, `${START} let turns = 0;`, `console.log("begun"); ${loop}`, look);
      await lab.menu("Run", "Run All Cells");
      await outputOf(lab, 1).getByText("begun").waitFor();
      await lab.page.waitForTimeout(1000);
      await lab.menu("Kernel", "Interrupt Kernel");
      await outputOf(lab, 1).getByText("Your variables are kept").waitFor();
      await lab.idle();
      await runCell(lab, 2);
      assert.match(await outputOf(lab, 2).locator("pre").innerText(), /still/, loop);
    }
  });

  await test.step("Deno's kernel ends when its front is killed, even in an endless loop", async () => {
    await lab.open("kill.ipynb", "console.log(`${Deno.ppid} ${Deno.pid}`); while (true);");
    await lab.menu("Run", "Run All Cells");
    const [front, deno] = (await outputOf(lab, 0).locator("pre").innerText()).split(" ").map(Number);
    assert.ok(await isAlive(deno));
    Deno.kill(front, "SIGKILL");
    for (let tries = 0; tries < 100 && await isAlive(deno); tries++) await lab.page.waitForTimeout(200);
    assert.ok(!await isAlive(deno));
  });
});

function trimmed(texts) {
  return texts.map((text) => text.trim());
}
