"""Cuts each binding's source into definitions, each with the names that it uses.

It relies on the layout that the formatters give: a definition starts at a fixed indentation. Names are matched by
spelling alone, so a binding must spell out each C function's name rather than build it from parts.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

STRING = r'"(?:[^"\\\n]|\\.)*"' + r"|'(?:[^'\\\n]|\\.)*'"
C_COMMENT = r"//[^\n]*|/\*.*?\*/"

# What the engine calls on the addon's scripts, although the names look private.
GODOT_CALLBACKS = {"_init", "_static_init", "_notification", "_ready", "_process", "_physics_process", "_draw"}


@dataclass
class Definition:
    name: str
    is_public: bool  # a user can run it directly
    uses: set[str]


def without_comments(text: str, comment: str = C_COMMENT) -> str:
    return re.sub(f"({STRING})|{comment}", lambda match: match[1] or "", text, flags=re.DOTALL)


def names_in(code: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(STRING, "", code)))


def blocks(code: str, indent: int) -> list[str]:
    """Cuts before each line that has a word at exactly this indentation. The first block is what precedes them."""
    return re.split(rf"^(?= {{{indent}}}[\w#@])", code, flags=re.MULTILINE)


def name_of(block: str) -> str:
    """The word before a definition's parameters, value or body."""
    match = re.search(r"(\w+)(?:<[^(\n]*>|\[\w*\])?\s*(?:[(={;]|: )", block)
    return match[1] if match else ""


def javascript(bindings: Path) -> Iterator[Definition]:
    """Public: the functions that index.ts exports, and its classes' members unless they are private or @internal."""
    folder = bindings / "js/src"
    exported = names_in(without_comments((folder / "index.ts").read_text(encoding="utf-8")))
    for path in folder.glob("*.ts"):
        text = re.sub(r"/\*\* @internal.*?\*/\s*", "private ", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        for block in blocks(without_comments(text), 0):
            if match := re.match(r"(?:\w+ )*class (\w+)", block):
                for member in blocks(block, 2)[1:]:
                    name = match[1] if name_of(member) == "constructor" else name_of(member)
                    is_public = match[1] in exported and not re.match(r" *(private|(\w+ )*#)", member)
                    yield Definition(name, is_public, names_in(member))
            elif match := re.match(r"(?:\w+ )*(?:function|const) (\w+)", block):
                yield Definition(match[1], match[1] in exported, names_in(block))


def csharp(bindings: Path) -> Iterator[Definition]:
    """Public: the public members of public types. Wary.Raw declares every function, and does not count."""
    for path in (bindings / "csharp/Wary").rglob("*.cs"):
        code = without_comments(path.read_text(encoding="utf-8"))
        if "namespace Wary.Raw" in code:
            continue
        for type_block in blocks(code, 4)[1:]:
            for member in blocks(type_block, 8)[1:]:
                is_public = type_block.split()[0] == member.split()[0] == "public"
                yield Definition(name_of(member), is_public, names_in(member))


def godot_scripts(bindings: Path) -> Iterator[Definition]:
    """Public: the members without an underscore of scripts that have a class_name."""
    for path in (bindings / "godot/addon").rglob("*.gd"):
        code = without_comments(path.read_text(encoding="utf-8"), r"#[^\n]*")
        for block in blocks(code, 0):
            if match := re.match(r".*?\b(?:func|var) (\w+)", block):
                is_public = match[1] in GODOT_CALLBACKS or ("class_name " in code and match[1][0] != "_")
                natives = {f"WaryNative.{method}" for method in native_methods_in(block)}
                yield Definition(match[1], is_public, names_in(block) | natives)


def native_methods_in(script: str) -> Iterator[str]:
    yield from re.findall(r"(?:[Nn]ative|_native\(\)|_settled\(\)|_final\(\))\.(\w+)", script)
    yield from re.findall(r'_discard\(&"(\w+)"', script)
    for verb in re.findall(r'"(\w+_)" \+ _?Table\.word_of', script):
        yield from (verb + kind for kind in ("actor", "occluder", "zone", "lamp", "link"))


def godot_extension(bindings: Path) -> Iterator[Definition]:
    """WaryNative is not for users, so one of its methods counts only if a script calls it."""
    for path in (bindings / "godot/src").glob("*.[ch]"):
        for block in blocks(without_comments(path.read_text(encoding="utf-8")), 0):
            if block.startswith("const Method "):
                for method, function in re.findall(r'\{"(\w+)", "[^"]*", (\w+)\}', block):
                    yield Definition(f"WaryNative.{method}", False, {function})
            else:
                # A macro at the start of a line defines the function that its first argument names.
                macro = re.match(r"[A-Z_]+\((\w+)", block)
                name = macro[1] if macro else name_of(block)
                yield Definition(name, name == "wary_godot_init", names_in(block))


def godot(bindings: Path) -> Iterator[Definition]:
    yield from godot_scripts(bindings)
    # Scripts and C reuse each other's names, so the C side's are kept apart.
    for definition in godot_extension(bindings):
        name = definition.name if definition.name.startswith("WaryNative.") else f"C {definition.name}"
        uses = {used if used.startswith("wary_") else f"C {used}" for used in definition.uses}
        yield Definition(name, definition.is_public, uses)


READERS: dict[str, Callable[[Path], Iterator[Definition]]] = {
    "javascript": javascript,
    "csharp": csharp,
    "godot": godot,
}
