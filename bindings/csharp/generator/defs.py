"""A class for each def: a property for each field, with the library's defaults, and the code that copies them."""

from dataclasses import dataclass

from names import block, identifier, pascal, spaced, type_name
from raw import raw_type
from typed import is_flag, scalar_type


@dataclass
class Property:
    kind: str
    read: str  # an expression over `def`
    write: str  # a statement


def count_of(declaration, variable):
    """The field that counts an array, as `sense_count` does `senses`."""
    names = {variable.name + "_count", variable.name.removesuffix("s") + "_count"}
    return next((member.name for member in declaration.members if member.name in names), None)


def list_property(api, variable, field, name, count):
    """One of the arrays: how Lists reads it, and how Arena writes it."""
    item, raw = type_name(variable.base), raw_type(api, variable)
    if variable.base == "wary_attribute":
        kind, read, write = "Dictionary<string, double>", f"Attributes({field}", f"arena.Attributes({name}"
    elif variable.base == "char":
        kind, read, write = "List<string>", f"Texts({field}", f"arena.Texts({name}"
    elif variable.base.endswith("_def"):
        kind, read = f"List<{item}>", f"Defs(item => new {item}(({raw})item), {field}"
        write = f"arena.Defs<{item}, {variable.base}>({name}"
    else:
        item = "CurveKey" if variable.name == "keys" else scalar_type(api, variable).rstrip("*")
        kind, read, write = f"List<{item}>", f"Values(({item}*){field}", f"({raw})arena.Values({name}"
    return Property(kind, f"Lists.{read}, def->{count})", f"{field} = {write}, out def->{count});")


def array_property(variable, field, name, optional):
    if variable.name == "stage_decay":
        return Property("StageDecay", f"StageDecay.Read({field})", f"{name}.Write({field});")
    kind = {2: "Interval", 3: "Vec3", 4: "Quat"}[variable.length]
    if optional:
        return Property(f"{kind}?", f"Unset.Read<{kind}>({field})", f"Unset.Write({name}, {field});")
    return Property(kind, f"*({kind}*){field}", f"*({kind}*){field} = {name};")


def property_of(api, declaration, variable, optional):
    field, name = "def->" + identifier(variable.name), pascal(variable.name)
    kind, raw = scalar_type(api, variable), raw_type(api, variable)
    if variable.pointers and (count := count_of(declaration, variable)):
        return list_property(api, variable, field, name, count)
    if variable.base == "char":
        return Property("string?", f"Utf8.Read({field})", f"{field} = arena.Text({name});")
    if variable.pointers:
        read = f"{field} == null ? null : new {kind}({field})"
        return Property(f"{kind}?", read, f"{field} = arena.Def({name});")
    if variable.length:
        return array_property(variable, field, name, optional)
    if is_flag(variable) and optional:
        write = f"{field} = {name} == null ? -1 : {name}.Value ? 1 : 0;"
        return Property("bool?", f"{field} < 0 ? (bool?)null : {field} != 0", write)
    if is_flag(variable):
        return Property("bool", f"{field} != 0", f"{field} = {name} ? 1 : 0;")
    if optional:
        return Property("double?", f"Unset.Read({field})", f"{field} = {name} ?? Native.WARY_UNSET;")
    if api.kind_of(variable.base) == "struct":
        return Property(kind, f"*({kind}*)&{field}", f"*({kind}*)&{field} = {name};")
    to_kind, to_raw = ("", "") if kind == raw else (f"({kind})", f"({raw})")
    return Property(kind, to_kind + field, f"{field} = {to_raw}{name};")


def shown_fields(api, declaration):
    """Leaves out sizes and counts, and callbacks and their contexts, which are wrapped by hand."""
    counts = {count_of(declaration, member) for member in declaration.members if member.pointers}
    return [
        member
        for member in declaration.members
        if not (member.reserved or member.name in {"size", *counts} or member.base == "void")
        and api.kind_of(member.base) != "callback"
    ]


def help_of(variable, rows):
    """The field table's help and unit, else the header's comment."""
    texts = [row.help.decode() + (f" Unit: {row.unit.decode()}." if row.unit else "") for row in rows]
    return " ".join(dict.fromkeys(texts)).replace("Unit: m.", "In metres.") or variable.comment


def write(library, declaration, rows, comments):
    api, name, raw = library.api, type_name(declaration.name), declaration.name
    layout = library.struct(raw)
    properties, reads, writes = [], [], []
    for variable in shown_fields(api, declaration):
        own = [row for row in rows if row.offset == getattr(layout, variable.name).offset]
        optional = any(row.flags & api.constants["WARY_FIELD_OPTIONAL"] for row in own)
        made = property_of(api, declaration, variable, optional or "WARY_UNSET" in variable.comment)
        # A sense's defaults hang on its type, so only the constructor sets that.
        setter = "private set" if (raw, variable.name) == ("wary_sense_def", "type") else "set"
        text = help_of(variable, own)
        if variable.length == 3 or raw in {"wary_occluder_def", "wary_zone_def"}:
            text = text.replace("In metres.", "In the host's units.").replace("Unit: m/s.", "In the host's units.")
        declared = f"public {made.kind} {pascal(variable.name)} {{ get; {setter}; }}"
        filled_later = made.kind.startswith(("List", "Dictionary"))
        properties += [*comments.summary(text), declared + " = null!;" * filled_later]
        reads.append(f"{pascal(variable.name)} = {made.read};")
        writes.append(made.write)

    parameter, given, kept = ("SenseType type", ", (int)type", ", (int)Type") if raw == "wary_sense_def" else ("",) * 3
    defaults = [f"{raw} def;", f"Native.{raw}_init(&def, (uint)sizeof({raw}){given});", "Read(&def);"]
    reset = f"Native.{raw}_init(def, (uint)sizeof({raw}){kept});"
    members = [
        properties,
        ["/// <summary>Starts from the library's defaults.</summary>", *block(f"public {name}({parameter})", defaults)],
        [f"internal {name}({raw}* def) => Read(def);"],
        block(f"private void Read({raw}* def)", reads),
        block(f"void IDef<{raw}>.Write({raw}* def, Arena arena)", [reset, *writes]),
    ]
    head = f"public sealed unsafe partial class {name} : IDef<{raw}>"
    return comments.summary(declaration.comment) + block(head, spaced(members))
