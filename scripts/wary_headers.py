"""Reads the public headers, and a built library's field table, for the C# generator and the ABI check.

It knows only the forms of declaration that docs/compatibility.md allows, and refuses any other.
"""

import ctypes
import itertools
import re
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

SCALARS = {
    "char": ctypes.c_char,
    "int32_t": ctypes.c_int32,
    "uint32_t": ctypes.c_uint32,
    "uint64_t": ctypes.c_uint64,
    "float": ctypes.c_float,
    "double": ctypes.c_double,
}


class HeaderError(Exception):
    pass


@dataclass
class Variable:
    """A struct's field, a parameter or a result."""

    name: str
    spelling: str  # its type as written, such as "const char *const *"
    base: str  # "char"
    pointers: int  # 2
    length: int  # of an array; else 0
    comment: str = ""

    @property
    def reserved(self):
        return self.name.startswith("reserved")


@dataclass
class Constant:
    name: str
    value: int
    comment: str


@dataclass
class Declaration:
    kind: str  # macro, enum, struct, opaque, alias, callback or function
    name: str
    header: str
    comment: str
    members: list = field(default_factory=list)  # an enum's constants, a struct's fields, or parameters
    result: Variable = None  # of a function or callback; what an alias stands for
    text: str = ""  # of a macro


FORMS = {
    "macro": r"#define (?P<name>WARY_\w+) (?P<text>[(\d].*)",
    "enum": r"enum (?P<name>\w+) \{(?P<body>(?:[^}/]|//.*\n)*)\};",
    "struct": r"typedef struct (?P<name>\w+) \{(?P<body>(?:[^}/]|//.*\n)*)\} (?P=name);",
    "opaque": r"typedef struct (?P<name>\w+) (?P=name);",
    "alias": r"typedef (?P<result>\w+ )(?P<name>\w+);",
    "callback": r"typedef (?P<result>[\w *]+?)(?P<name>\w+_fn)\((?P<body>[^)]*)\);",
    "function": r"WARY_API (?P<result>[\w *]+?)(?P<name>wary_\w+)\((?P<body>[^)]*)\);",
    None: r"(#.*|WARY_BEGIN|WARY_END|)$",
}


def join_comment(lines):
    return " ".join(line.strip() for line in re.findall(r"//(.*)", lines))


def commented(body, separator):
    """Yields each item of a struct or enum, with the comments above and beside it."""
    above = ""
    for line in body.splitlines():
        code = line.split("//")[0]
        items = [item.strip() for item in code.split(separator) if item.strip()]
        for item in items:
            yield item, join_comment(above + line)
        above = "" if items else above + line + "\n"


class Api:
    """Every declaration of a folder of headers, by name, in the order written."""

    def __init__(self, folder):
        self.declarations = {}
        self.constants = {}
        self.headers = sorted(Path(folder).resolve().glob("*.h"), key=lambda path: (path.stem != "base", path.stem))
        for path in self.headers:
            self._read(path)
        for declaration in self.all("struct", "callback", "function"):
            for variable in declaration.members + [declaration.result] * (declaration.kind != "struct"):
                self._check_type(declaration, variable)

    def all(self, *kinds):
        return [declaration for declaration in self.declarations.values() if declaration.kind in kinds]

    def kind_of(self, name):
        return self.declarations[name].kind if name in self.declarations else None

    def scalar_of(self, name):
        """The type behind an alias such as wary_id."""
        return self.declarations[name].result.base if self.kind_of(name) == "alias" else name

    def layouts(self, *compiler):
        """Maps each struct to its size and then its fields' offsets, as a compiler has them. Nothing is linked or
        run, so any target will do."""
        queries = {
            struct.name: [f"sizeof({struct.name})", *(f"offsetof({struct.name}, {m.name})" for m in struct.members)]
            for struct in self.all("struct")
        }
        includes = "".join(f'#include "{path}"\n' for path in self.headers)
        # One more than each, because compilers shorten a run of zeros.
        values = "".join(f"{query} + 1,\n" for group in queries.values() for query in group)
        source = f"#include <stddef.h>\n{includes}const uint32_t layout[] = {{\n{values}}};\n"
        with tempfile.TemporaryDirectory() as stubs:
            Path(stubs, "math.h").touch()
            flags = ["-ffreestanding", f"-I{stubs}", f"-I{self.headers[0].parents[1]}", "-S", "-o-", "-xc", "-"]
            run = subprocess.run([*compiler, *flags], input=source, text=True, capture_output=True, check=False)
        if run.returncode:
            raise HeaderError(f"{' '.join(compiler)}:\n{run.stderr}")
        numbers = iter(re.findall(r"\.(?:long|word|int32)\s+(\d+)", run.stdout.split("layout:")[1]))
        return {name: [int(next(numbers)) - 1 for _ in group] for name, group in queries.items()}

    def _read(self, path):
        text, at = path.read_text(encoding="utf-8"), 0
        while at < len(text):
            comment = re.compile(r"(//.*\n)*").match(text, at)
            for kind, form in FORMS.items():
                if match := re.compile(form + r".*\n?", re.MULTILINE).match(text, comment.end()):
                    break
            else:
                line = text.count("\n", 0, comment.end()) + 1
                raise HeaderError(f"{path}:{line}: not a form of declaration that the API allows")
            if kind:
                declaration = Declaration(kind, match["name"], path.stem, join_comment(comment[0]))
                self._fill(declaration, match.groupdict())
                self.declarations[declaration.name] = declaration
            at = match.end()

    def _fill(self, declaration, parts):
        declaration.text = parts.get("text", "")
        if "result" in parts:
            declaration.result = self._variable(parts["result"] + " result", "", declaration)
        body = parts.get("body", "void")
        if declaration.kind == "enum":
            for item, comment in commented(body, ","):
                if not (match := re.fullmatch(r"(\w+) = (-?\d+)", item)):
                    raise HeaderError(f"{declaration.name}: give {item} a number of its own")
                declaration.members.append(Constant(match[1], int(match[2]), comment))
                self.constants[match[1]] = int(match[2])
        elif body != "void":
            items = commented(body, ";" if declaration.kind == "struct" else ",")
            declaration.members = [self._variable(item, comment, declaration) for item, comment in items]

    def _variable(self, text, comment, owner):
        match = re.fullmatch(r"((?:const )?(\w+)\b(?:[ *]|const\b)+)(\w+)(?:\[(\w+)\])?", text)
        if not match:
            raise HeaderError(f"{owner.name}: '{text}' is not a form that the API allows")
        spelling, base, name, length = match.groups("0")
        length = int(self.constants.get(length, length))
        return Variable(name, spelling.strip(), base, spelling.count("*"), length, comment)

    def _check_type(self, owner, variable):
        kind = self.kind_of(variable.base)
        fixed_width = variable.base in SCALARS or variable.base == "void" or kind == "alias"
        inner_struct = kind == "struct" and owner.kind == "struct"
        if not (fixed_width or inner_struct or (kind and variable.pointers)):
            raise HeaderError(f"{owner.name}: {variable.name} is a {variable.spelling}, which the API does not allow")


class Library:
    """A built library, seen through the structs of `api`."""

    def __init__(self, api, path):
        self.api = api
        self.functions = ctypes.CDLL(str(Path(path).resolve()))

    def struct(self, name):
        fields = [(member.name, self._ctype(member)) for member in self.api.declarations[name].members]
        return type(name, (ctypes.Structure,), {"_fields_": fields})

    def _ctype(self, variable):
        if variable.pointers:
            texts = {1: ctypes.c_char_p, 2: ctypes.POINTER(ctypes.c_char_p)}
            return texts[variable.pointers] if variable.base == "char" else ctypes.c_void_p
        item = SCALARS.get(self.api.scalar_of(variable.base)) or self.struct(variable.base)
        return item * variable.length if variable.length else item

    def word(self, function, value):
        """Calls a function such as wary_stage_name()."""
        word = ctypes.CFUNCTYPE(ctypes.c_char_p, ctypes.c_int32)((function, self.functions))(value)
        return word and word.decode()

    def field_table(self):
        """Maps each kind of def, such as "sense", to its wary_field rows."""
        field_at = self.functions.wary_field_at
        field_at.restype = ctypes.POINTER(self.struct("wary_field"))
        table = {}
        for kind in self.api.declarations["wary_def_kind"].members:
            rows = itertools.takewhile(bool, (field_at(kind.value, index) for index in itertools.count()))
            table[self.word("wary_def_name", kind.value)] = [row.contents for row in rows]
        return table
