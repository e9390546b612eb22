"""The enums, and the structs that results are read into. Each struct has the layout of its C struct."""

import re

from names import block, identifier, member_name, pascal, type_name
from raw import raw_type

LIMITS = {"wary_limit", "wary_file_limit", "wary_save_format", "wary_recording_format"}
BIT_SETS = {"wary_relation", "wary_draw_kind", "wary_field_flag"}
IDS = {"profile": "ProfileId", "mesh": "MeshId", "lamp": "LampId", "door": "OccluderId", "link": "LinkId"}
# Fields whose comments do not name their enum.
ENUM_FIELDS = {"stage": "Stage", "to_stage": "Stage", "next_stage": "Stage", "shape": "Shape"}


def is_flag(variable):
    return variable.comment.startswith("flag")


def scalar_type(api, variable):
    """The most telling type that has the field's own bits."""
    if variable.base == "wary_id":
        return IDS.get(variable.name, "ActorId")
    if variable.base == "wary_status":
        return "Status"
    if variable.base == "wary_name":
        return "NameId"
    if api.kind_of(variable.base) == "struct":
        return type_name(variable.base)
    if variable.base == "int32_t":
        named = re.match(r"(?:a sum of )?enum (\w+)", variable.comment)
        return type_name(named[1]) if named else ENUM_FIELDS.get(variable.name, "int")
    if variable.base == "double" and variable.length == 3:
        return "Vec3"
    return raw_type(api, variable)


def enum(declaration, comments):
    if declaration.name in LIMITS:
        lines = []
        for member in declaration.members:
            name = pascal(member.name.removeprefix("WARY_"))
            lines += [*comments.summary(member.comment), f"public const int {name} = {member.value};"]
        return block("public static partial class Limits", lines)
    bits = declaration.name in BIT_SETS
    lines = ["None = 0,"] * bits
    for member in declaration.members:
        lines += [*comments.summary(member.comment), f"{member_name(declaration, member)} = {member.value},"]
    head = [*comments.summary(declaration.comment), *["[Flags]"] * bits]
    return head + block(f"public enum {type_name(declaration.name)}", lines)


def result_field(api, variable, summary):
    name, own, kind = pascal(variable.name), identifier(variable.name), scalar_type(api, variable)
    optional = "WARY_UNSET" in variable.comment
    if variable.reserved:
        return [f"private {kind} {own};"]
    if is_flag(variable):
        return [f"private int {own};", *summary, f"public readonly bool {name} => {own} != 0;"]
    if variable.base == "char":
        getter = f"public string {name} {{ get {{ fixed (byte* bytes = {own}) return Utf8.Read(bytes)!; }} }}"
        return [f"private fixed byte {own}[{variable.length}];", *summary, getter]
    if variable.length and kind != "Vec3":
        index = "Stage" if "wary_stage" in variable.comment else "int"
        item = f"{own}[Bounds.Check((int)index, {variable.length})]"
        getter = f"{kind}? {name}At({index} index) => Unset.Read({item})" if optional else None
        getter = getter or f"{kind} {name}At({index} index) => {item}"
        return [f"private fixed {kind} {own}[{variable.length}];", *summary, f"public {getter};"]
    if optional:
        return [f"private {kind} {own};", *summary, f"public readonly {kind}? {name} => Unset.Read({own});"]
    return [*summary, f"public {kind} {name};"]


def result(api, declaration, comments):
    fields = [result_field(api, member, comments.summary(member.comment)) for member in declaration.members]
    head = [*comments.summary(declaration.comment), "[StructLayout(LayoutKind.Sequential)]"]
    return head + block(f"public unsafe partial struct {type_name(declaration.name)}", sum(fields, []))
