"""Lists all that the headers and libraries promise, as a map from a key to its value.

In a value, `x>=N` may rise in a later release and `x<=N` may fall. All else stays as it is.
"""

import ctypes
import itertools
import re
import subprocess

from wary_headers import Api, HeaderError, Library

LIBRARIES = ["wary", "wary_file", "wary_threads"]
# i386 aligns a double to 4 bytes, and the other 32-bit targets to 8.
TARGETS = {
    64: ["x86_64-linux-gnu", "x86_64-windows-msvc", "aarch64-linux-gnu"],
    32: ["wasm32", "i386-linux-gnu", "armv7-linux-gnueabihf"],
}
# They travel without a size or stride.
NEVER_GROW = {"wary_offset", "wary_attribute"}
FREE_TO_CHANGE = {"WARY_VERSION_MINOR", "WARY_VERSION_PATCH", "WARY_SAVE_VERSION"}
WORD_ENUMS = {
    "status": "status_code", "stage": "stage", "relation": "relation", "reason": "reason", "event": "event_type",
    "rejection": "rejection", "trend": "trend", "verdict": "verdict", "warning": "warning_code", "def": "def_kind",
}


def spell(variable):
    return variable.spelling + (f"[{variable.length}]" if variable.length else "")


def declarations(api):
    for item in api.declarations.values():
        if item.kind in ("function", "callback"):
            parameters = ", ".join(map(spell, item.members))
            yield f"{item.kind} {item.name}", f"{spell(item.result)} ({parameters}) in {item.header}.h"
        elif item.kind == "enum":
            for constant in item.members:
                if constant.name not in FREE_TO_CHANGE:
                    yield f"constant {constant.name}", f"{constant.value} of {item.name}"
        elif item.kind == "macro" and item.name not in FREE_TO_CHANGE:
            yield f"constant {item.name}", item.text
        elif item.kind in ("alias", "opaque"):
            yield f"type {item.name}", spell(item.result) if item.result else "opaque"


def layout_for(api, bits):
    first, *others = (api.layouts("clang", f"--target={target}", "-Werror=padded") for target in TARGETS[bits])
    for name, layout in first.items():
        if layout[0] % 8 or any(other[name] != layout for other in others):
            raise HeaderError(f"{name} must be a multiple of 8 bytes, and alike on all {bits}-bit targets")
    return first


def check_shape(api, struct):
    if struct.name.endswith("_def") and struct.members[0].name != "size":
        raise HeaderError(f"{struct.name} must start with its size")
    for member in struct.members:
        if api.kind_of(member.base) == "struct" and not member.pointers and member.base not in NEVER_GROW:
            raise HeaderError(f"{struct.name} holds a {member.base}, which could then never grow")


def structs(api):
    wide, narrow = layout_for(api, 64), layout_for(api, 32)
    for struct in api.all("struct"):
        check_shape(api, struct)
        sizes, *offsets = zip(wide[struct.name], narrow[struct.name])
        bound = ":" if struct.name in NEVER_GROW else ">="
        yield f"struct {struct.name}", f"size64{bound}{sizes[0]} size32{bound}{sizes[1]}"
        for member, (at64, at32) in zip(struct.members, offsets):
            if not member.reserved:
                yield f"member {struct.name}.{member.name}", f"{spell(member)} at64:{at64} at32:{at32}"


def exports(api, folder):
    exported = set()
    for library in LIBRARIES:
        path = folder / f"lib{library}.so"
        soname = re.search(r"SONAME\s+(\S+)", subprocess.check_output(["objdump", "-p", path], text=True))[1]
        for line in subprocess.check_output(["nm", "-D", "--defined-only", path], text=True).splitlines():
            exported.add(line.split()[-1])
            yield f"symbol {line.split()[-1]}", soname
    if odd := exported ^ {function.name for function in api.all("function")}:
        raise HeaderError(f"declared but not exported, or the reverse: {', '.join(sorted(odd))}")


def enum_words(api, enum, prefix):
    return {item.value: item.name.removeprefix(prefix).lower() for item in api.declarations[enum].members}


def words(api, core):
    for function, enum in WORD_ENUMS.items():
        for constant in api.declarations[f"wary_{enum}"].members:
            yield f"word {constant.name}", core.word(f"wary_{function}_name", constant.value)


def show(value):
    """A number, an array or a struct, as ctypes has it."""
    if isinstance(value, ctypes.Structure):
        value = [getattr(value, name) for name, _ in value._fields_]
    if isinstance(value, (int, float)):
        return repr(value).removesuffix(".0")
    return ",".join(map(show, value))


def defaults(api, library):
    """What the init functions write. The field table does not have every def, nor every default."""
    sense_types = enum_words(api, "wary_sense_type", "WARY_SENSE_")
    for struct in api.all("struct"):
        if not struct.name.endswith("_def"):
            continue
        for number, word in sense_types.items() if struct.name == "wary_sense_def" else [(0, "")]:
            filled = library.struct(struct.name)()
            library.functions[struct.name + "_init"](ctypes.byref(filled), ctypes.sizeof(filled), number)
            for member in struct.members[1:]:
                if not member.reserved and not member.pointers:
                    yield f"default {struct.name}.{member.name} {word}".strip(), show(getattr(filled, member.name))


def field_rows(api, core):
    types = enum_words(api, "wary_field_type", "WARY_FIELD_")
    sense_types = enum_words(api, "wary_sense_type", "WARY_SENSE_")
    for kind, rows in core.field_table().items():
        for row in rows:
            value = f"default:{show([row.initial, row.initial_second])} min<={show(row.min)} max>={show(row.max)}"
            value += f" unit:{row.unit.decode()} flags:{row.flags} at64:{row.offset}"
            name = f"{kind}.{row.name.decode()} {types[row.type]}"
            for word in [word for number, word in sense_types.items() if row.sense_types >> number & 1] or [""]:
                yield f"field {name} {word}".strip(), value
            for index, choice in enumerate(itertools.takewhile(bool, row.choices) if row.choices else []):
                # Where a choice is stored as text, its place in the list means nothing.
                yield f"choice {name} {choice.decode()}", "allowed" if types[row.type] == "text" else str(index)


def of_headers(headers):
    api = Api(headers)
    return dict([*declarations(api), *structs(api)])


def of_libraries(headers, folder):
    api = Api(headers)
    symbols = list(exports(api, folder))
    core, files = Library(api, folder / "libwary.so"), Library(api, folder / "libwary_file.so")
    return dict([*symbols, *words(api, core), *defaults(api, files), *field_rows(api, core)])
