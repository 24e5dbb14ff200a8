// The front runs this in Deno's kernel before the first cell. The block keeps its names from the user's cells.
{
  const { setFlagsFromString } = await import("node:v8");
  const { runInNewContext } = await import("node:vm");

  // Errors that no cell catches are shown, once each.
  const reported = new Set();
  const report = (thrown) => {
    if (reported.has(thrown)) return;
    reported.add(thrown);
    const error = thrown instanceof Error ? thrown : new Error(Deno.inspect(thrown));
    const traceback = String(error.stack).split("\n");
    Deno.jupyter.broadcast("error", { ename: error.name, evalue: error.message, traceback });
  };
  for (const type of ["error", "unhandledrejection"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      report(event.error ?? event.reason);
    });
  }

  // A cell whose value is a promise waits for it, so a forgotten `await` still shows the result or the error.
  Object.defineProperty(Promise.prototype, Deno.jupyter.$display, {
    configurable: true,
    value() {
      const shown = this.then((value) => value === undefined ? {} : Deno.jupyter.format(value));
      return shown.catch((error) => (report(error), {}));
    },
  });

  // Deno cannot cancel a cell that is waiting, but it gives up on one whose promise is collected as garbage. That
  // happens once a busy loop has been broken into, or once the timer that would wake the cell is cleared.
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const timers = new Set();
  globalThis.setTimeout = new Proxy(setTimeout, {
    apply(start, _, [callback, ...rest]) {
      const timer = start((...args) => (timers.delete(timer), callback(...args)), ...rest);
      timers.add(timer);
      return timer;
    },
  });

  // A loop that waits for files or the network is stopped at its next `await`, which reads the promise's constructor.
  const usualConstructor = Object.getOwnPropertyDescriptor(Promise.prototype, "constructor");
  const stoppingConstructor = {
    get() {
      const error = Object.assign(new Error("The cell was stopped. Your variables are kept."), { name: "Interrupted" });
      // Only the code of cells has no file name.
      const caller = error.stack.split("\n")[2] ?? "";
      if (!caller.includes("<anonymous>:")) return Promise;
      throw Object.assign(error, { stack: `${error.name}: ${error.message}` });
    },
  };

  let interrupts = 0;
  Deno.addSignalListener("SIGINT", () => {
    Deno.jupyter.broadcast("awake", {});
    // The first signal is left to the library, which stops its own work and tidies up.
    if (++interrupts > 1) {
      timers.forEach(clearTimeout);
      timers.clear();
      Object.defineProperty(Promise.prototype, "constructor", stoppingConstructor);
    }
    collectGarbage();
  });
  addEventListener("cellend", () => {
    if (interrupts > 1) Object.defineProperty(Promise.prototype, "constructor", usualConstructor);
    interrupts = 0;
    timers.clear();
    reported.clear();
  });
}
