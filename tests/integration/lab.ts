import { dirname, join } from "node:path";
import { chromium } from "playwright-core";
import { findProgram } from "../../lib/core/python.ts";
import { initWorkspace } from "../../lib/workspace/init.ts";
import { jupyterIn } from "../../lib/workspace/jupyter.ts";
import { notebookOf, ROOT } from "../../tools/notebooks/execute.ts";

const CHROMIUM = findProgram(["chromium", "chromium-browser", "google-chrome", "chrome"]);

/** Defines a test that needs Chromium. Without it the test is skipped, except in CI, where it fails. */
export function inBrowser(name, fn) {
  Deno.test({ name, fn, ignore: !CHROMIUM && !Deno.env.get("CI") });
}

/** A page of a real browser, and every error that reaches its console. */
export async function openBrowser() {
  if (!CHROMIUM) throw new Error("The browser tests need Chromium on the PATH.");
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
  page.setDefaultTimeout(60_000);
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  return { page, errors, [Symbol.asyncDispose]: () => browser.close() };
}

/** `winnow lab` on a new workspace, with a browser to drive it. */
export async function openLab(theme = "JupyterLab Light") {
  await using stack = new AsyncDisposableStack();
  const folder = stack.adopt(await Deno.makeTempDir(), (path) => Deno.remove(path, { recursive: true }));
  await initWorkspace(folder);
  // The workspace borrows the checkout's Jupyter, to save installing another.
  await jupyterIn(ROOT);
  await Deno.symlink(join(ROOT, ".envs"), join(folder, ".envs"), { type: "junction" });
  // Cells that are off the screen must be drawn too.
  await setting(folder, "notebook-extension/tracker", { windowingMode: "none" });
  await setting(folder, "apputils-extension/themes", { theme });

  const [port, token] = [freePort(), crypto.randomUUID()];
  const server = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--no-check", join(ROOT, "lib/cli/main.ts"), "lab", folder, "--no-browser", `--port=${port}`],
    env: { JUPYTER_TOKEN: token },
    stdin: "null",
    stdout: "null",
    stderr: "piped",
  }).spawn();
  const log = [];
  const logged = server.stderr.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => void log.push(text) }));
  const address = (path) => `http://127.0.0.1:${port}/${path}token=${token}`;
  let isRunning = true;
  const ended = server.status.then(() => isRunning = false);
  stack.defer(async () => {
    if (isRunning) await (await fetch(address("api/shutdown?"), { method: "POST" })).text();
    await Promise.all([ended, logged]);
  });
  while (!await fetch(address("api/status?")).then((response) => response.text(), () => false)) {
    if (!isRunning) throw new Error("winnow lab ended before it answered.");
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  const { page, errors } = stack.use(await openBrowser());
  const menu = async (name, item) => {
    await page.locator(".lm-MenuBar-itemLabel").getByText(name, { exact: true }).click();
    await page.locator(".lm-Menu-itemLabel").getByText(item, { exact: true }).click();
  };
  const finished = () =>
    page.waitForFunction(() => {
      const prompts = [...document.querySelectorAll(".jp-CodeCell .jp-InputPrompt")].map((node) => node.textContent);
      return prompts.length > 0 && prompts.every((prompt) => /\d/.test(prompt));
    });
  const owned = stack.move();
  return {
    page,
    errors,
    folder,
    menu,
    finished,
    /** What the server has printed. */
    log: () => log.join(""),
    /** The code cell at this place, from 0. */
    cell: (index) => page.locator(".jp-CodeCell").nth(index),
    /** Waits until no cell is running or in line. */
    idle: () => page.waitForFunction(() => !document.querySelector(".jp-Notebook").innerText.includes("[*]")),
    /** Opens a notebook of the workspace, first making it of the `code` cells if there are any. */
    async open(name, ...code) {
      const cells = code.map((source) => ({ cell_type: "code", source }));
      if (cells.length > 0) {
        await Deno.writeTextFile(join(folder, "notebooks", name), JSON.stringify(notebookOf(cells)));
      }
      await page.goto(address(`lab/tree/notebooks/${name}?reset&`));
      await page.getByText("Deno | Idle").waitFor();
    },
    /** Runs every cell from empty outputs, and waits for the last. */
    async runAll() {
      await menu("Edit", "Clear Outputs of All Cells");
      await menu("Run", "Run All Cells");
      await finished();
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}

async function setting(folder, plugin, values) {
  const path = join(folder, ".jupyter/lab/user-settings/@jupyterlab", `${plugin}.jupyterlab-settings`);
  await Deno.mkdir(dirname(path), { recursive: true });
  await Deno.writeTextFile(path, JSON.stringify(values));
}

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}
