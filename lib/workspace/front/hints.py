"""Tab and Shift-Tab. Deno's language server is asked about a file made of the cells that have run."""

import difflib
import json
import os
import re
import subprocess
from pathlib import Path

SETTINGS = {
    "enable": True,
    "lint": False,
    "suggest": {"imports": {"autoDiscover": False}},
    "typescript": {"suggest": {"autoImports": False}},
}
# The protocol's numbers for kinds of completion, under the names that JupyterLab shows.
KINDS = {2: "function", 3: "function", 5: "property", 6: "instance", 7: "class", 9: "module", 14: "keyword"}
METHOD, PROPERTY = 2, 5
# Names that mean the same, where one kind of object has one and another kind the other.
SYNONYMS = {"toArray": "rows", "rows": "toArray", "export": "save", "save": "export", "count": "size"}


class LanguageServer:
    """`deno lsp`, with one open file in the working folder."""

    def __init__(self, deno):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        # The server would otherwise ask Deno's site for a newer version.
        self.process = subprocess.Popen([deno, "lsp"], env={**os.environ, "DENO_NO_UPDATE_CHECK": "1"}, **pipes)
        self.count = 0
        here = Path.cwd()
        root = next((folder for folder in (here, *here.parents) if any(folder.glob("deno.json*"))), here)
        self.file = {"uri": (here / "notebook-cells.ts").as_uri()}
        # The server looks for deno.json only in the folders of a client that says it has them.
        workspace = {
            "capabilities": {"workspace": {"workspaceFolders": True}},
            "workspaceFolders": [{"uri": root.as_uri(), "name": root.name}],
        }
        self.ask("initialize", {**workspace, "initializationOptions": SETTINGS})
        self.send(method="initialized", params={})
        opened = {**self.file, "languageId": "typescript", "version": 0, "text": ""}
        self.send(method="textDocument/didOpen", params={"textDocument": opened})

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def ask(self, method, params):
        self.count += 1
        self.send(id=self.count, method=method, params=params)
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            message = json.loads(self.process.stdout.read(int(header.split(b":")[1])))
            if "method" not in message:
                return message.get("result")
            if "id" in message:
                self.send(id=message["id"], result=None)

    def ask_between(self, method, before, after=""):
        """Asks about the place between two texts, which together become the file."""
        change = {"textDocument": {**self.file, "version": self.count}, "contentChanges": [{"text": before + after}]}
        self.send(method="textDocument/didChange", params=change)
        lines = before.split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}
        return self.ask(f"textDocument/{method}", {"textDocument": self.file, "position": position})


class Hints:
    """What can be typed at a place in a cell, and what it means. The server starts when it is first needed."""

    def __init__(self, deno):
        self.deno = deno
        self.server = None
        self.cells = []

    def remember(self, code):
        # Of two declarations of one name TypeScript believes the first, so the newest cell leads.
        self.cells = [code, *(cell for cell in self.cells if cell != code)]

    def ask(self, method, before, after=""):
        if not self.server or self.server.process.poll() is not None:
            self.server = LanguageServer(self.deno)
        return self.server.ask_between(method, "\n;\n".join([*self.cells, before]), after) or {}

    def choices(self, before, after):
        found = self.ask("completion", before, after)
        return found if isinstance(found, list) else found.get("items", [])

    def complete(self, code, cursor):
        """Jupyter's reply to Tab, or None if the types offer nothing."""
        typed = re.search(r"[\w$]*\Z", code[:cursor]).group()
        start = cursor - len(typed)
        items = sorted(self.choices(code[:cursor], code[cursor:]), key=lambda item: item.get("sortText", ""))
        # The label of an optional property ends in a question mark. Kind 1 is a mere word from elsewhere in the file.
        kinds = {item["label"].rstrip("?"): item.get("kind") for item in items if item.get("kind") != 1}
        names = [name for name in kinds if name.startswith(typed) and not name.startswith("[")]
        if not names:
            return None
        types = [{"start": start, "end": cursor, "text": name, "type": KINDS.get(kinds[name], "")} for name in names]
        metadata = {"_jupyter_types_experimental": types}
        return {"status": "ok", "matches": names, "cursor_start": start, "cursor_end": cursor, "metadata": metadata}

    def advice_on(self, error, code):
        """What to add to the error of a cell that calls a method that does not exist. Empty for any other error."""
        missing = re.search(r"\.(\w+) is not a function$", error)
        call = missing and re.search(rf"(?<=\.){missing[1]}\(", code)
        if not call:
            return ""
        members = self.choices(code[: call.start()], "")
        methods = [item["label"] for item in members if item.get("kind") in (METHOD, PROPERTY)]
        if missing[1] in methods:
            return ""
        meant = difflib.get_close_matches(SYNONYMS.get(missing[1], missing[1]), methods, 1, 0.7)
        return f'. Did you mean "{meant[0]}"?' if meant else ""

    def describe(self, code, cursor):
        """Markdown about the name at the cursor or else the call round it, with its options. Empty if there is none."""
        name_end = cursor + re.match(r"[\w$]*", code[cursor:]).end()
        for end in (name_end, *open_brackets(code[:cursor])):
            if not re.search(r"(?<![\w$])(?!\d)[\w$]+\Z", code[:end]):
                continue
            if about := markdown_of(self.ask("hover", code[: end - 1], code[end - 1 :]).get("contents", "")):
                return "\n\n".join([about.replace("*@example*", "**Example**"), *self.options_of(code[:end])])
        return ""

    def options_of(self, callee):
        """A line for each option, found by asking what could be typed in the object of options."""
        signatures = self.ask("signatureHelp", f"{callee}(", ")").get("signatures") or [{}]
        parameters = [str(parameter["label"]) for parameter in signatures[0].get("parameters", [])]
        place = next((place for place, label in enumerate(parameters) if "options" in label.lower()), None)
        if place is None:
            return []
        items = self.choices(f"{callee}({'undefined as never, ' * place}{{ ", " })")
        options = [self.server.ask("completionItem/resolve", item) for item in items if item.get("kind") == PROPERTY]
        lines = [
            f"- `{declaration_of(option)}` {' '.join(markdown_of(option.get('documentation', '')).split())}"
            for option in options
        ]
        return ["**Options**", "\n".join(lines)] if lines else []


def open_brackets(code):
    """Where each round bracket that is still open stands, the innermost first. Strings and comments are skipped."""
    places = []
    for token in re.finditer(r"""(["'`])(?:\\.|(?!\1).)*\1|//.*|[()]""", code):
        if token.group() == "(":
            places.append(token.start())
        elif token.group() == ")" and places:
            places.pop()
    return reversed(places)


def declaration_of(option):
    """`minCount?: number`, from `(property) NgramOptions.minCount?: number | undefined`."""
    detail = " ".join(option.get("detail", option["label"]).split())
    return re.sub(r"^\(property\) (?:[^:]*\.)?| \| undefined$", "", detail)


def markdown_of(contents):
    if isinstance(contents, list):
        return "\n\n".join(filter(None, map(markdown_of, contents)))
    if isinstance(contents, str):
        return contents
    return f"```ts\n{contents['value']}\n```" if "language" in contents else contents["value"]
