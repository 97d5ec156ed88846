"""The time from an edit to its diagnostics, in bare parses of the edited file."""

import ast
import json
import random
import subprocess
import time
import timeit
from pathlib import Path
from typing import Any

import tree_sitter
import tree_sitter_python

EDITS = 20


class Server:
    def __init__(self, binary: str, root: Path) -> None:
        self.process = subprocess.Popen(
            [binary, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        watches = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
        folders = [{"uri": root.as_uri(), "name": root.name}]
        self.send(
            id=1, method="initialize", params={"capabilities": watches, "workspaceFolders": folders}
        )
        self.receive()
        self.send(method="initialized", params={})
        self.send(id=self.receive()["id"], result=None)

    def send(self, **message: Any) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        size = int(self.process.stdout.readline().split(b":")[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(size))

    def wait_for(self, version: int) -> None:
        while self.receive().get("params", {}).get("version") != version:
            pass

    def last_word_on(self, uri: str, version: int) -> float:
        """When the diagnostics came that the whole check left standing. A hover waits for that."""
        self.wait_for(version)
        came = time.perf_counter()
        place = {"textDocument": {"uri": uri}, "position": {"line": 0, "character": 0}}
        self.send(id="hover", method="textDocument/hover", params=place)
        while (message := self.receive()).get("id") != "hover":
            if message.get("params", {}).get("version") == version:
                came = time.perf_counter()
        return came

    def close(self) -> None:
        self.send(method="exit")
        self.process.communicate()


def bare_parse(text: str) -> float:
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_python.language()))
    source = text.encode()
    return sorted(timeit.repeat(lambda: parser.parse(source), number=1, repeat=5))[2]


def edits_of(text: str) -> list[tuple[int, str]]:
    """New statements before random ones, from the bottom up. Every fifth defines a function."""
    lines = text.split("\n")
    starts = {
        node.lineno - 1: lines[node.lineno - 1][: node.col_offset]
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Assign | ast.Return)
    }
    places = sorted(line for line, indent in starts.items() if not indent.strip())
    chosen = sorted(random.Random(0).choices(places or [0], k=EDITS), reverse=True)
    return [
        (
            line,
            starts.get(line, "")
            + (f"def added{n}(x): return x\n" if n % 5 == 0 else f"added{n} = x.to('cuda')\n"),
        )
        for n, line in enumerate(chosen)
    ]


def latencies(binary: str, root: Path, file: Path) -> list[tuple[float, float]]:
    """Of each edit, in seconds and in bare parses."""
    text = file.read_text(encoding="utf-8")
    server = Server(binary, root)
    document = {"uri": file.as_uri(), "languageId": "python", "version": 0, "text": text}
    server.send(method="textDocument/didOpen", params={"textDocument": document})
    server.wait_for(0)
    seconds = []
    for version, (line, added) in enumerate(edits_of(text), 1):
        place = {"line": line, "character": 0}
        time.sleep(0.05)
        start = time.perf_counter()
        server.send(
            method="textDocument/didChange",
            params={
                "textDocument": {"uri": file.as_uri(), "version": version},
                "contentChanges": [{"range": {"start": place, "end": place}, "text": added}],
            },
        )
        seconds.append(server.last_word_on(file.as_uri(), version) - start)
    server.close()
    parse = bare_parse(text)
    return [(taken, taken / parse) for taken in seconds]
