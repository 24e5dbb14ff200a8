"""A Jupyter kernel that stands in front of Deno's own, passes each cell on to it, and mends its faults.

Usage: python kernel.py DENO -f CONNECTION_FILE
"""

import asyncio
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from hints import Hints
from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpec

DENO = sys.argv.pop(1)
PRELUDE = Path(__file__).with_name("prelude.js").read_text(encoding="utf-8")
# Deno loses a cell's value if garbage is collected just as the cell ends, which is likely when the cell has started work
# that it does not await. So each cell ends in a later turn of the event loop. A declaration leaves its value as it is.
LATER_TURN = "\n;var {} = await new Promise((resolve) => setTimeout(resolve, 0, true));"
# Deno ends a cell while its outputs are still in a queue. The queue keeps its order, so this marks their end.
END_MARKER = 'void dispatchEvent(new Event("cellend")); await Deno.jupyter.broadcast("cell_end", {});'
# How long a cell is given to answer an interrupt, in seconds.
PATIENCE = 1
INTERRUPTED = ("Interrupted", "The cell was stopped. Your variables are kept.")


class Front(Kernel):
    """The base class supplies the protocol, and drops the cells in line after one that fails."""

    implementation = "winnow"
    implementation_version = "1"
    banner = "Deno, behind winnow's front"
    language_info = {
        "name": "typescript",
        "mimetype": "text/x.typescript",
        "file_extension": ".ts",
        "codemirror_mode": "typescript",
        "pygments_lexer": "typescript",
    }

    def start(self):
        super().start()
        self.hints = Hints(DENO)
        self.cell = None  # The request that outputs are shown under.
        self.code = ""
        self.error = None
        self.is_silent = True
        self.is_interrupted = False
        self.signals = {"cell_end": asyncio.Event(), "awake": asyncio.Event()}
        self.started = self.io_loop.asyncio_loop.create_task(self.start_deno())

    async def start_deno(self):
        self.manager = AsyncKernelManager()
        argv = [DENO, "jupyter", "--quiet", "--kernel", "--conn", "{connection_file}"]
        self.manager._kernel_spec = KernelSpec(argv=argv, language="typescript")
        await self.manager.start_kernel()
        self.watchdog = end_with_front(self.manager.provisioner.pid, self.manager.connection_file)
        self.deno = self.manager.client()
        self.deno.start_channels(hb=False)
        self.tasks = [asyncio.create_task(self.end_with_deno())]
        # Jupyter's own wait_for_ready() would add a fifth of a second.
        while True:
            await self.deno.kernel_info(reply=True)
            if await self.deno.iopub_channel.socket.poll(100):
                break
        self.tasks += [asyncio.create_task(task) for task in (self.relay_outputs(), self.relay_prompts())]
        await self.run(f"{PRELUDE};")

    async def end_with_deno(self):
        """Jupyter watches only the front, so that must end for it to see that the kernel has died."""
        while await self.manager.is_alive():
            await asyncio.sleep(0.5)
        await self.manager.cleanup_resources()
        os._exit(1)

    async def relay_outputs(self):
        while True:
            message = await self.deno.get_iopub_msg()
            kind, content = message["msg_type"], message["content"]
            if kind in self.signals:
                self.signals[kind].set()
            elif kind == "error" and self.is_interrupted:
                pass  # Whatever an interrupt breaks, the cell ends with one plain message.
            elif kind == "error":
                advice = await asyncio.to_thread(self.hints.advice_on, content["evalue"], self.code)
                first, *frames = content["traceback"] or [""]
                self.fail(content["ename"], content["evalue"] + advice, [first + advice, *frames])
            elif kind == "execute_result":
                if content["data"]:
                    self.show(kind, {**content, "execution_count": self.execution_count})
            elif kind not in ("status", "execute_input"):
                self.show(kind, content, metadata=message["metadata"], buffers=message["buffers"])

    async def relay_prompts(self):
        while True:
            question = (await self.deno.get_stdin_msg())["content"]
            self.deno.input(self._input_request(question["prompt"], self.asker, self.cell, question.get("password")))

    def show(self, kind, content, **parts):
        if not self.is_silent:
            self.session.send(self.iopub_socket, kind, content, parent=self.cell, **parts)

    def fail(self, name, message, traceback=()):
        traceback = traceback if any(traceback) else f"{name}: {message}".splitlines()
        self.error = {"ename": name, "evalue": message, "traceback": traceback}
        self.show("error", self.error)

    async def execute_request(self, stream, ident, parent):
        self.is_interrupted = False
        await self.started
        self.asker, self.cell = ident, parent
        await super().execute_request(stream, ident, parent)

    async def do_execute(self, code, silent, store_history=True, user_expressions=None, allow_stdin=False):
        self.code, self.error, self.is_silent = code, None, silent
        # Deno reads a cell that is all in braces as an object, but only if nothing follows.
        is_object = code.lstrip().startswith("{") and code.rstrip().endswith("}")
        has_run = not has_open_comment(code) and await self.run(code if is_object else code + LATER_TURN, allow_stdin)
        if not self.error and self.is_interrupted:
            self.fail(*INTERRUPTED)
        elif not self.error and not has_run:
            self.fail(*syntax_error_in(code))
        else:
            self.hints.remember(code)
        self.is_interrupted = False
        if not self.error:
            return {"status": "ok", "execution_count": self.execution_count, "payload": [], "user_expressions": {}}
        # Only cells that have arrived can be dropped, and those of "Run All" may still be on their way.
        await asyncio.sleep(0.25)
        return {"status": "error", "execution_count": self.execution_count, **self.error}

    async def run(self, code, allow_stdin=False):
        """Runs code in Deno, waits for all its outputs, and returns whether Deno says that it succeeded."""
        reply = asyncio.ensure_future(self.deno.execute(code, allow_stdin=allow_stdin, stop_on_error=False, reply=True))
        while not reply.done():
            await (self.interrupt(reply) if self.is_interrupted else asyncio.wait([reply], timeout=0.05))
        self.signals["cell_end"].clear()
        await self.deno.execute(END_MARKER, silent=True, reply=True)
        await self.signals["cell_end"].wait()
        return reply.result()["content"]["status"] == "ok"

    async def interrupt(self, reply):
        """One attempt to stop the cell. The library and the prelude answer the signal, if the event loop is turning."""
        self.signals["awake"].clear()
        await self.manager.interrupt_kernel()
        await asyncio.wait([reply], timeout=PATIENCE)
        # This request breaks into a busy loop, but it would hang a kernel that is waiting.
        if not reply.done() and not self.signals["awake"].is_set():
            self.deno.control_channel.send(self.deno.session.msg("interrupt_request", {}))
            await asyncio.wait([reply], timeout=PATIENCE)

    def pre_handler_hook(self):
        signal.signal(signal.SIGINT, lambda *_: setattr(self, "is_interrupted", True))

    def post_handler_hook(self):
        pass

    async def do_complete(self, code, cursor_pos):
        await self.started
        # Types know what a call returns, and only the running kernel knows what an untyped value holds.
        typed = await asyncio.to_thread(self.hints.complete, code, cursor_pos)
        return typed or (await self.deno.complete(code, cursor_pos, reply=True))["content"]

    async def do_inspect(self, code, cursor_pos, detail_level=0, omit_sections=()):
        page = await asyncio.to_thread(self.hints.describe, code, cursor_pos)
        data = {"text/markdown": page, "text/plain": page} if page else {}
        return {"status": "ok", "found": bool(page), "data": data, "metadata": {}}


def end_with_front(pid, connection_file):
    """Starts a process that ends Deno once its pipe from the front closes, as it does however the front ends."""
    script = f"import os, sys; sys.stdin.read(); os.kill({pid}, 9); os.remove({connection_file!r})"
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    return subprocess.Popen([sys.executable, "-IS", "-c", script], start_new_session=True, **pipes)


def has_open_comment(code):
    """Deno's kernel would run the cell up to a comment that is never closed, and skip the rest in silence."""
    # A glob such as "pages/*.html" looks the same, so the formatter has the last word.
    return code.rfind("/*") > code.rfind("*/") and "Unterminated block comment" in syntax_error_in(code)[1]


def syntax_error_in(code):
    """Deno's kernel says nothing of a cell that it cannot parse, but its formatter points at the place."""
    command = [DENO, "fmt", "--no-config", "--ext=ts", "-"]
    env = {**os.environ, "NO_COLOR": "1", "RUST_BACKTRACE": "0"}
    complaint = subprocess.run(command, input=code, capture_output=True, encoding="utf-8", env=env).stderr
    if not complaint:
        return "Error", "Deno could not run this cell, and gave no reason. Check its syntax."
    complaint = re.sub(r"at file:.*:(\d+):(\d+)", r"at line \1, column \2", complaint)
    return "SyntaxError", complaint.strip().removeprefix("error: ").removeprefix("SyntaxError: ")


if __name__ == "__main__":
    # What Deno logs belongs in the terminal, and not in a cell.
    IPKernelApp.launch_instance(kernel_class=Front, capture_fd_output=False, log_level="ERROR")
