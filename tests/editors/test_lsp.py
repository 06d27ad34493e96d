"""`kumiko lsp`, message by message."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

import pytest
from support import COMMAND, ROOT

LOCAL = """type Tag: Noun, "動詞";
// The part of speech of a word.
predicate tag: Int x Tag;
predicate word: Int x Word;  // Its spelling.
hidden: tag;
factor lexical: if word(i,s) add [tag(i,t)] * w(s,t);
"""


def framed(message: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n" % len(message) + message


def position_of(text: str, offset: int) -> dict[str, int]:
    lines = text[:offset].split("\n")
    return {"line": len(lines) - 1,
            "character": len(lines[-1].encode("utf-16-le")) // 2}


def text_in(text: str, span: dict[str, dict[str, int]]) -> str:
    """Of a range within one line."""
    line = text.split("\n")[span["start"]["line"]].encode("utf-16-le")
    return line[2 * span["start"]["character"]:
                2 * span["end"]["character"]].decode("utf-16-le")


class Editor:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.server = subprocess.Popen(
            [COMMAND, "lsp", "--stdio"], bufsize=0, stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"XDG_CACHE_HOME": str(folder / ".cache")})
        self.texts: dict[str, str] = {}
        self.diagnostics: dict[str, list[dict[str, Any]]] = {}
        self.ask("initialize", {"capabilities": {}})

    def uri(self, name: str) -> str:
        return name if ":" in name else (self.folder / name).as_uri()

    def save(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, "utf-8")

    def write(self, message: bytes) -> None:
        assert self.server.stdin
        self.server.stdin.write(framed(message))

    def tell(self, method: str, params: object, **more: object) -> None:
        self.write(json.dumps({"jsonrpc": "2.0", "method": method,
                               "params": params, **more}).encode())

    def answer(self) -> Any:
        assert self.server.stdout
        while True:
            length = int(self.server.stdout.readline().split()[1])
            self.server.stdout.readline()
            body = b""
            while len(body) < length:
                body += self.server.stdout.read(length - len(body))
            message = json.loads(body)
            if "id" in message:
                return message
            if message["method"] == "textDocument/publishDiagnostics":
                self.diagnostics[message["params"]["uri"]] = (
                    message["params"]["diagnostics"])

    def ask(self, method: str, params: object) -> Any:
        self.tell(method, params, id="q")
        return self.answer()

    def type(self, name: str, text: str) -> None:
        document = {"uri": self.uri(name)}
        if name in self.texts:
            self.tell("textDocument/didChange", {
                "textDocument": document, "contentChanges": [{"text": text}]})
        else:
            self.tell("textDocument/didOpen",
                      {"textDocument": document | {"text": text}})
        self.texts[name] = text

    def mistakes(self, name: str, worst: int = 2) -> list[tuple[str, str]]:
        """The marked text and the message of each error and warning."""
        # The second answer follows whatever was due before the first.
        for _ in range(2):
            self.ask("$/nothing", None)
        return [(text_in(self.texts[name], found["range"]), found["message"])
                for found in self.diagnostics[self.uri(name)]
                if found["severity"] <= worst]

    def at(self, method: str, name: str, text: str) -> Any:
        """Types the text, and asks about the place of its ^."""
        self.type(name, text.replace("^", ""))
        return self.ask(f"textDocument/{method}", {
            "textDocument": {"uri": self.uri(name)},
            "position": position_of(text, text.index("^"))})["result"]


@pytest.fixture
def editor(tmp_path: Path) -> Iterator[Editor]:
    folder = tmp_path / "日本語 100%" / "model"
    folder.mkdir(parents=True)
    made = Editor(folder)
    made.save("local.pml", LOCAL)
    with made.server:
        yield made
        assert made.ask("shutdown", None)["result"] is None
        made.tell("exit", None)
        assert made.server.wait() == 0


@pytest.mark.parametrize("name", ["new.pml", "untitled:Untitled-1"])
@pytest.mark.parametrize("start, line_end", [("", "\n"), ("\ufeff", "\r\n")])
def test_mistakes_come_and_go_as_you_type(
        editor: Editor, name: str, start: str, line_end: str) -> None:
    text = (start + 'factor: if word(i,"𠮷野家") add [tag(i,Nuon)] * 1;\n'
            + LOCAL).replace("\n", line_end)
    editor.type(name, text)
    (marked, message), = editor.mistakes(name)
    assert marked == "Nuon" and message.endswith("did you mean 'Noun'?")
    editor.type(name, text.replace("Nuon", "Noun"))
    assert editor.mistakes(name) == []
    editor.type(name, text.replace("Nuon", "Noun") + "weight idle: Double;")
    assert "no factor uses" in editor.mistakes(name)[0][1]


def test_an_unsaved_file_is_what_others_include(editor: Editor) -> None:
    editor.type("top.pml", 'include "local.pml";\nfactor: !tag(0,Verb);')
    assert editor.mistakes("top.pml")[0][0] == "Verb"
    editor.type("local.pml", LOCAL.replace("Noun", "Noun, Verb"))
    assert editor.mistakes("top.pml") == []
    editor.type("local.pml", LOCAL.replace("Noun", "Verb") + "factor (")
    (marked, message), = editor.mistakes("top.pml")
    assert marked == '"local.pml"' and "local.pml:7:" in message
    editor.tell("textDocument/didClose",
                {"textDocument": {"uri": editor.uri("local.pml")}})
    assert editor.mistakes("top.pml")[0][0] == "Verb"
    assert editor.mistakes("local.pml") == []


@pytest.mark.parametrize("name, text, slip", [
    ("parts/included.pml", "factor: if first(i): tag(i,Noun);", "Noun"),
    ("sibling.pml", "without lexical;\nfactor: !tag(0,Noun);", "Noun"),
    ("shipped.pml", 'factor: hasRole(p,a) => role(p,a,"ヲ");', "ヲ"),
    ("facts.pml", 'factor: if particle(a,"は") add [role(p,a,"ガ")] * 1;',
     "particle"),
    ("stated.pml", '// kumiko: after joint\nfactor: !role(0,1,"ガ２");', "ガ２"),
])
def test_a_part_is_checked_within_its_model(
        editor: Editor, name: str, text: str, slip: str) -> None:
    editor.save("whole.pml", 'include "local.pml"; define first(0);\n'
                             'include "parts/included.pml";')
    editor.save(name, text)
    editor.type(name, text)
    assert editor.mistakes(name, worst=3) == []
    editor.type(name, text.replace(slip, slip + "x"))
    assert [marked.strip('"').partition("(")[0]
            for marked, _ in editor.mistakes(name)] == [slip + "x"]


def test_a_part_of_no_known_model_is_checked_for_what_it_can_be(
        editor: Editor) -> None:
    editor.type("a.pml", "without old;\nfactor: if near(a,b): link(a,b);")
    assert editor.mistakes("a.pml") == []
    assert "// kumiko: after MODEL" in editor.mistakes("a.pml", worst=3)[0][1]
    editor.type("a.pml", "factor: if near(a,b): link(a,b;")
    assert editor.mistakes("a.pml")[0][0] == ";"


def test_a_missing_include_leaves_the_rest_working(editor: Editor) -> None:
    text = 'include "lost.pml";\npredicate p: Int;  // Mine.\nhidden: ^p;'
    assert "Mine." in editor.at("hover", "a.pml", text)["contents"]["value"]
    assert [marked for marked, _ in editor.mistakes("a.pml")] == ['"lost.pml"']


def test_no_example_or_shipped_file_has_an_error(editor: Editor) -> None:
    for path in [*ROOT.glob("examples/*/*.pml"), *ROOT.glob("models/*/*.pml")]:
        editor.type(str(path), path.read_text("utf-8"))
        for _, message in editor.mistakes(str(path), worst=1):
            # These tables are left for --with to supply.
            assert re.search("'neural(None)?' is not declared", message), path


@pytest.mark.parametrize("text, shown", [
    ('factor: if word(i,"𠮷𠮷") add [t^ag(i,Noun)] * 1;',
     "tag(Int, Tag): hidden\n\nThe part of speech of a word."),
    ("factor: if wor^d(i,", "word(Int, Word): observed\n\nIts spelling."),
    ("factor: if word(i,s) add [tag(i,^t)] * 1;", "Tag t"),
    ("factor: if word(i,s) add [tag(i,t)] * w^(s,t);", "w(Word, Tag): weight"),
    ("// a t^ag", None),
])
def test_hover(editor: Editor, text: str, shown: str | None) -> None:
    found = editor.at("hover", "a.pml", 'include "local.pml";\n' + text)
    assert (found and found["contents"]["value"]) == shown


def test_hover_describes_a_fact_as_check_does(editor: Editor) -> None:
    facts = json.loads(subprocess.check_output(
        [COMMAND, "check", "--facts", "--json", "pas-local"]))["tables"][0]
    fact, = (row for row in facts["rows"]
             if row["predicate"].startswith("honorific("))
    shown = editor.at("hover", "a.pml", 'include "pas-local";\n'
                      "factor: if hono^rific(")["contents"]["value"]
    assert all(fact[part] in shown for part in fact)


@pytest.mark.parametrize("text, first, replaced", [
    ("fac^", "factor", "fac"),
    ('factor: if word(i,"𠮷") add [tag(i,^', "Noun", ""),
    ('factor: tag(0,"動^")', '"Noun"', '"動"'),
    ("factor: if wo^", "tag", "wo"),
    ("without ^", "lexical", ""),
    ("predicate p: Int x ^", "Tag", ""),
    ('include "^', '"local.pml"', '"'),
    ("task: ^", "japanese", ""),
    ("factor: // wo^", None, None),
])
def test_completion(editor: Editor, text: str, first: str | None,
                    replaced: str | None) -> None:
    items = editor.at("completion", "a.pml", 'include "local.pml";\n' + text)
    if first is None:
        assert items == []
    else:
        assert items[0]["label"] == first
        assert text_in(editor.texts["a.pml"],
                       items[0]["textEdit"]["range"]) == replaced


@pytest.mark.parametrize("text, file, line", [
    ('include "local.pml"; factor: t^ag(0,Noun);', "model/local.pml",
     "predicate ^tag^: Int x Tag;"),
    ('include "local.pml"; factor: tag(0,"動^詞");', "model/local.pml",
     'type Tag: Noun, ^"動詞"^;'),
    ('include "local.pml"; without lex^ical;', "model/local.pml",
     "factor ^lexical^: if"),
    ('include "loc^al.pml";', "model/local.pml", "^^type Tag"),
    ('include "pas-global"; factor: !has^Role(0,0);', "pas/signature.pml",
     "predicate ^hasRole^: Int x Int;"),
    ('include "pas-local"; factor: if voi^ce(p,', "facts/japanese.pml",
     "predicate ^voice^: Int x"),
])
def test_definition(editor: Editor, text: str, file: str, line: str) -> None:
    place, = editor.at("definition", "a.pml", text)
    path = Path(unquote(urlparse(place["uri"]).path))
    assert path.match(file)
    found = path.read_text("utf-8")
    assert found.split("\n")[place["range"]["start"]["line"]].startswith(
        line.replace("^", ""))
    assert text_in(found, place["range"]) == line.split("^")[1]


def test_a_bad_message_gets_an_answer_and_the_server_goes_on(
        editor: Editor) -> None:
    for message, code in [
            (b"{", -32700), (b'"\xff"', -32700),
            (b"[" * 100_000 + b"]" * 100_000, -32600),
            (b'{"id": 1, "method": "dance"}', -32601),
            (b'{"id": 1, "method": "textDocument/hover"}', -32602)]:
        editor.write(message)
        assert editor.answer()["error"]["code"] == code
    editor.type("a.pml", "//" + "x" * (4 << 20))
    assert "at most 4 MiB" in editor.mistakes("a.pml")[0][1]


@pytest.mark.parametrize("stream, message", [
    (b"hello\n", "must start with Content-Length"),
    (b"Content-Length: -1\r\n\r\n", "no number of bytes"),
    (b"Content-Length: 99999999999\r\n\r\n", "at most 32 MiB"),
    (b"x" * 5000, "at most 4096 bytes"),
])
def test_a_bad_header_ends_the_server(stream: bytes, message: str) -> None:
    done = subprocess.run([COMMAND, "lsp"], input=stream, capture_output=True)
    assert done.returncode == 1 and message in done.stderr.decode()


def test_it_outlives_more_mistakes_than_the_parser_reads(
        editor: Editor) -> None:
    hopeless = "factor: add [on(i,)] * 1;\n" * 1500
    for method in ("hover", "completion", "definition"):
        editor.at(method, "a.pml", "hidden: o^n;\n" + hopeless)
    assert (")", "expected a term, found ')'") in editor.mistakes("a.pml")
    editor.type("a.pml", LOCAL)
    assert editor.mistakes("a.pml") == []
