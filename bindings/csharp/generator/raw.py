"""Wary.Raw: the headers, one to one, under their C names."""

import textwrap

from names import block, identifier, spaced

SCALARS = {"char": "byte", "int32_t": "int", "uint32_t": "uint", "uint64_t": "ulong"}
MACROS = {"((double)INFINITY)": "double.PositiveInfinity"}


def raw_type(api, variable, decay=False):
    """With `decay`, an array is a pointer, as in a parameter."""
    if api.kind_of(variable.base) == "callback":
        return "IntPtr"
    scalar = api.scalar_of(variable.base)
    return SCALARS.get(scalar, scalar) + "*" * (variable.pointers + (decay and variable.length > 0))


def signature(api, modifiers, declaration):
    parameters = ", ".join(f"{raw_type(api, p, decay=True)}\0{identifier(p.name)}" for p in declaration.members)
    text = f"{modifiers} {raw_type(api, declaration.result)} {declaration.name}({parameters});"
    return [line.replace("\0", " ") for line in textwrap.wrap(text, 112, subsequent_indent="    ")]


def field(api, variable):
    if variable.length:
        return f"public fixed {raw_type(api, variable)} {identifier(variable.name)}[{variable.length}];"
    return f"public {raw_type(api, variable)} {identifier(variable.name)};"


def macro(declaration):
    value = MACROS.get(declaration.text, declaration.text.strip("()"))
    kind = "uint" if value.endswith("U") else "int" if value.isdigit() else "double"
    return f"public const {kind} {declaration.name} = {value};"


def write(api, declarations):
    types, constants, functions = [], [], []
    for declaration in declarations:
        if declaration.kind == "opaque":
            types.append([f"public struct {declaration.name} {{ }}"])
        elif declaration.kind == "struct":
            fields = [field(api, member) for member in declaration.members]
            types.append(block(f"public unsafe struct {declaration.name}", fields))
        elif declaration.kind == "callback":
            convention = "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]"
            types.append([convention, *signature(api, "public unsafe delegate", declaration)])
        elif declaration.kind == "macro":
            constants.append(macro(declaration))
        elif declaration.kind == "enum":
            constants += [f"public const int {member.name} = {member.value};" for member in declaration.members]
        elif declaration.kind == "function":
            source = "[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]"
            functions.append([source, *signature(api, "public static extern", declaration)])
    return spaced([*types, block("public static unsafe partial class Native", spaced([constants, *functions]))])
