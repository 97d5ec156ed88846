"""An editor without a window. pygls speaks the protocol, and checks every message's types."""

import asyncio
import re

from lsprotocol import converters, types
from pygls.lsp.client import LanguageClient

CONVERTER = converters.get_converter()
FIX_ALL = "source.fixAll.att-migrate"
PATIENCE = 60
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
MODERN = {
    "workspace": {"workspaceEdit": {"documentChanges": True}},
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "codeAction": {
            "dataSupport": True,
            "disabledSupport": True,
            "resolveSupport": {"properties": ["edit"]},
        },
    },
}
WATCHING = MODERN | {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}


class Editor:
    def __init__(self, command, folder, capabilities=MODERN, locale=None, lang="C.UTF-8"):
        self.folder = folder
        self.texts, self.versions, self.published = {}, {}, {}
        self.shown, self.logged, self.registered, self.faults = [], [], [], []
        self.history = []
        self.loop = asyncio.new_event_loop()
        self.client = LanguageClient("test-editor", "1")
        self.client.report_server_error = lambda error, _: self.faults.append(error)
        for method, keep in {
            "textDocument/publishDiagnostics": lambda sent: self.take_diagnostics(sent),
            "window/showMessage": lambda sent: self.shown.append(sent.message),
            "window/logMessage": lambda sent: self.logged.append(sent),
            "client/registerCapability": lambda sent: self.registered.extend(sent.registrations),
        }.items():
            self.client.feature(method)(keep)
        self.run(self.client.start_io(*command, cwd=folder.parent, env={"LANG": lang}))
        start = {"capabilities": capabilities, "rootUri": folder.as_uri(), "locale": locale}
        self.capabilities = self.request("initialize", start).capabilities
        self.codec, self.unit = CODECS[self.capabilities.position_encoding]
        self.notify("initialized", {})

    def take_diagnostics(self, sent):
        self.published[sent.uri] = sent
        self.history.append(sent)

    def run(self, awaitable):
        return self.loop.run_until_complete(asyncio.wait_for(awaitable, PATIENCE))

    def typed(self, method, params):
        return params and CONVERTER.structure(params, types.METHOD_TO_TYPES[method][2])

    def request(self, method, params):
        async def ask():
            return await self.client.protocol.send_request_async(method, self.typed(method, params))

        return self.run(ask())

    def notify(self, method, params):
        async def tell():
            self.client.protocol.notify(method, self.typed(method, params))

        self.run(tell())

    def wait_until(self, condition):
        """Sends nothing, so only what the server does unasked can meet the condition."""

        async def wait():
            while not condition():
                await asyncio.sleep(0.01)

        self.run(wait())

    def quit(self):
        self.request("shutdown", None)
        self.notify("exit", None)
        self.wait_until(lambda: self.client._server.returncode is not None)
        self.run(self.client.stop())
        self.loop.close()
        errors = [sent.message for sent in self.logged if sent.type == types.MessageType.Error]
        return self.client._server.returncode, self.faults + errors

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def text(self, name):
        return self.texts[self.uri(name)]

    def position(self, text, index):
        lines = re.split(r"\r\n|\r|\n", text[:index])
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(self.codec)) // self.unit}

    def index(self, text, position):
        starts = [0, *(newline.end() for newline in re.finditer(r"\r\n|\r|\n", text))]
        start = starts[position.line]
        before = text[start:].encode(self.codec)[: position.character * self.unit]
        assert not re.search(r"[\r\n]", before.decode(self.codec)), "past the end of its line"
        return start + len(before.decode(self.codec))

    def range_of(self, name, part):
        text = self.text(name)
        at = text.index(part)
        return {"start": self.position(text, at), "end": self.position(text, at + len(part))}

    def covered(self, name, place):
        text = self.text(name)
        return text[self.index(text, place.start) : self.index(text, place.end)]

    def item(self, name, text, language="python"):
        uri = self.uri(name)
        self.texts[uri], self.versions[uri] = text, 1
        return {"uri": uri, "languageId": language, "version": 1, "text": text}

    def open(self, name, text=None, language="python"):
        text = (self.folder / name).read_bytes().decode() if text is None else text
        self.notify("textDocument/didOpen", {"textDocument": self.item(name, text, language)})

    def close(self, name):
        del self.texts[self.uri(name)]
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(name)}})

    def splice(self, uri, begin, end, inserted):
        text = self.texts[uri]
        place = {"start": self.position(text, begin), "end": self.position(text, end)}
        self.texts[uri] = text[:begin] + inserted + text[end:]
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        changes = [{"range": place, "text": inserted}]
        if uri.startswith("cell:"):
            self.change_cells({"textContent": [{"document": document, "changes": changes}]})
        else:
            change = {"textDocument": document, "contentChanges": changes}
            self.notify("textDocument/didChange", change)

    def replace(self, name, old, new):
        at = self.text(name).index(old)
        self.splice(self.uri(name), at, at + len(old), new)

    def open_notebook(self, *cells):
        """The cells are then named "cell:0" and so on. One that starts with "## " is Markdown."""
        items = [
            self.item(f"cell:{number}", text, "markdown" if text.startswith("## ") else "python")
            for number, text in enumerate(cells)
        ]
        listed = [
            {"kind": 2 if item["languageId"] == "python" else 1, "document": item["uri"]}
            for item in items
        ]
        notebook = {"uri": self.uri("lab.ipynb"), "notebookType": "jupyter-notebook", "version": 1}
        self.notify(
            "notebookDocument/didOpen",
            {"notebookDocument": notebook | {"cells": listed}, "cellTextDocuments": items},
        )

    def change_cells(self, cells):
        notebook = {"uri": self.uri("lab.ipynb"), "version": 2}
        change = {"notebookDocument": notebook, "change": {"cells": cells}}
        self.notify("notebookDocument/didChange", change)

    def pushed(self, name):
        """The last diagnostics as (code, flagged text), without hints. None if they are old."""
        sent = self.published.get(self.uri(name))
        if sent is None or sent.version != self.versions[self.uri(name)]:
            return None
        return [
            (each.code, self.covered(name, each.range))
            for each in sent.diagnostics
            if each.severity != types.DiagnosticSeverity.Hint
        ]

    def diagnostics(self, name):
        """A request makes the server catch up before it answers."""
        self.hover(name, "")
        return self.published[self.uri(name)].diagnostics

    def found(self, name):
        self.diagnostics(name)
        return self.pushed(name)

    def codes(self, name):
        return [code for code, _ in self.found(name)]

    def hover(self, name, part):
        position = self.range_of(name, part)["start"]
        document = {"uri": self.uri(name)}
        return self.request("textDocument/hover", {"textDocument": document, "position": position})

    def actions(self, name, part="", **context):
        params = {
            "textDocument": {"uri": self.uri(name)},
            "range": self.range_of(name, part),
            "context": {"diagnostics": [], **context},
        }
        return list(self.request("textDocument/codeAction", params))

    def action(self, name, part, title):
        (action,) = [each for each in self.actions(name, part) if title in each.title]
        return action

    def resolve(self, action):
        return self.request("codeAction/resolve", CONVERTER.unstructure(action))

    def apply(self, action):
        """As an editor does it: a file that is not open is opened, and nothing is saved."""
        edit = action.edit or self.resolve(action).edit
        changes = dict(edit.changes or {})
        for change in edit.document_changes or []:
            uri = change.text_document.uri
            assert change.text_document.version == (
                self.versions[uri] if uri in self.texts else None
            )
            changes[uri] = change.edits
        for uri, edits in changes.items():
            if uri not in self.texts:
                (path,) = [path for path in self.folder.rglob("*") if path.as_uri() == uri]
                self.open(uri, path.read_bytes().decode("utf-8-sig"))
            text = self.texts[uri]
            places = [
                (self.index(text, e.range.start), self.index(text, e.range.end)) for e in edits
            ]
            assert sum(places, ()) == tuple(sorted(sum(places, ()))), "the edits overlap"
            for (begin, end), each in reversed(list(zip(places, edits, strict=True))):
                self.splice(uri, begin, end, each.new_text)

    def fix_all(self, name):
        (action,) = self.actions(name, only=["source.fixAll"])
        self.apply(action)
