"""The FBX files among the test levels. A record is a name, a list of values and a list of records."""

import struct

VERSION = 7400
TEXT_HEADER = "; FBX 7.4.0 project file\n; " + "-" * 200 + "\n\n"
Y_UP = {"CoordAxis": (0, 1), "UpAxis": (1, 1), "FrontAxis": (2, 1)}
Z_UP = {"CoordAxis": (0, 1), "UpAxis": (2, 1), "FrontAxis": (1, -1)}
Z_UP_X_FRONT = {"CoordAxis": (1, 1), "UpAxis": (2, 1), "FrontAxis": (0, 1)}


class Id(int):
    pass


def as_text(records, indent=""):
    def shown(value):
        if isinstance(value, tuple):
            return f'"{value[0]}::{value[1]}"'
        if isinstance(value, list):
            return f"*{len(value)} {{\n{indent}\ta: {','.join(map(str, value))}\n{indent}}}"
        return f'"{value}"' if isinstance(value, str) else str(value)

    return "".join(f"{indent}{name}: {','.join(map(shown, values))}" +
                   (f" {{\n{as_text(inner, indent + chr(9))}{indent}}}\n" if inner else "\n")
                   for name, values, inner in records)


def packed(value):
    if isinstance(value, list):
        code = "d" if isinstance(value[0], float) else "i"
        data = struct.pack(f"<{len(value)}{code}", *value)
        return code.encode() + struct.pack("<III", len(value), 0, len(data)) + data
    if isinstance(value, (str, tuple)):
        text = (value if isinstance(value, str) else f"{value[1]}\0\1{value[0]}").encode()
        return b"S" + struct.pack("<I", len(text)) + text
    letter, code = {Id: (b"L", "<q"), int: (b"I", "<i"), float: (b"D", "<d")}[type(value)]
    return letter + struct.pack(code, value)


def as_records(records, offset):
    data = b""
    for name, values, inner in records:
        head = bytes([len(name)]) + name.encode()
        body = b"".join(map(packed, values))
        start = offset + len(data) + 12 + len(head) + len(body)
        below = as_records(inner, start) if inner else b""
        data += struct.pack("<III", start + len(below), len(values), len(body)) + head + body + below
    return data + bytes(13)


def as_binary(records):
    header = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", VERSION)
    return header + as_records(records, len(header)) + bytes(176)


def properties(*rows):
    return "Properties70", [], [("P", list(row), []) for row in rows]


def link(child, parent):
    return "C", ["OO", Id(child), Id(parent)], []


def model(number, name, kind, place=(0.0, 0.0, 0.0), turn=None):
    turned = [["Lcl Rotation", "Lcl Rotation", "", "A", *turn]] if turn else []
    moved = properties(["Lcl Translation", "Lcl Translation", "", "A", *place], *turned)
    return "Model", [Id(number), ("Model", name), kind], [("Version", [232], []), moved]


def level(panes, axes=Y_UP, centimetres=1.0, objects=(), links=()):
    """Each pane is a name, a parent's number, its ends in z, and a material's name and opacity."""

    def stored(point):
        result = [0.0] * 3
        for value, (axis, sign) in zip(point, axes.values()):
            result[axis] = value * sign * 100 / centimetres
        return result

    objects, links = list(objects), list(links)
    for i, (name, parent, start, end, material, opacity) in enumerate(panes, 1):
        corners = [(0, 0, 0), (0, 2, 0), (0, 2, end - start), (0, 0, end - start)]
        layer = [("MappingInformationType", ["AllSame"], []), ("ReferenceInformationType", ["IndexToDirect"], []),
                 ("Materials", [[0]], [])]
        element = "LayerElement", [], [("Type", ["LayerElementMaterial"], []), ("TypedIndex", [0], [])]
        objects += [
            model(100 + i, name, "Mesh", stored((5, 1, start))),
            ("Geometry", [Id(200 + i), ("Geometry", name), "Mesh"],
             [("Vertices", [[x for corner in corners for x in stored(corner)]], []),
              ("PolygonVertexIndex", [[0, 1, 2, -4]], []), ("LayerElementMaterial", [0], layer),
              ("Layer", [0], [element])]),
            ("Material", [Id(300 + i), ("Material", material), ""],
             [("ShadingModel", ["phong"], []), properties(["Opacity", "double", "Number", "", opacity])])]
        links += [link(100 + i, parent), link(200 + i, 100 + i), link(300 + i, 100 + i)]
    settings = [[name + suffix, "int", "Integer", "", value]
                for name, pair in axes.items() for suffix, value in zip(["", "Sign"], pair)]
    return [("FBXHeaderExtension", [], [("FBXHeaderVersion", [1003], []), ("FBXVersion", [VERSION], [])]),
            ("GlobalSettings", [], [properties(*settings, ["UnitScaleFactor", "double", "Number", "", centimetres])]),
            ("Objects", [], objects), ("Connections", [], links)]


IDENTITY = [float(i % 5 == 0) for i in range(16)]
SKIN = [("Deformer", [Id(503), ("Deformer", "Skin"), "Skin"], [("Version", [101], [])]),
        ("Deformer", [Id(504), ("SubDeformer", "Hinge"), "Cluster"],
         [("Indexes", [[0, 1, 2, 3]], []), ("Weights", [[1.0] * 4], []),
          ("Transform", [IDENTITY[:12] + [500.0, 100.0, -100.0, 1.0]], []), ("TransformLink", [IDENTITY], [])])]
WALL = [("Wall", 0, 1, 4, "Stone", 1.0)]
HOUSE = level([("Wall", 99, 1, 2, "Stone", 1.0), ("Window.001", 99, 2, 3, "Old Glass", 0.3),
               ("Tree", 0, 3, 4, "Leaves", 0.9)], objects=[model(99, "House", "Null")], links=[link(99, 0)])
BLEND_SHAPE = level(WALL, links=[link(401, 201), link(402, 401), link(403, 402)], objects=[
    ("Deformer", [Id(401), ("Deformer", "Bend"), "BlendShape"], [("Version", [100], [])]),
    ("Deformer", [Id(402), ("SubDeformer", "Bend"), "BlendShapeChannel"],
     [("DeformPercent", [50.0], []), ("FullWeights", [[100.0]], [])]),
    ("Geometry", [Id(403), ("Geometry", "Bend"), "Shape"],
     [("Indexes", [[0]], []), ("Vertices", [[9.0, 0.0, 0.0]], []), ("Normals", [[0.0, 0.0, 0.0]], [])])])
# The wall was bound 2 m short of its place, and its bone has moved since.
SKINNED = level([("Wall", 0, -1, 2, "Stone", 1.0)], objects=[model(501, "Hinge", "LimbNode", (0.0, 0.0, 200.0)), *SKIN],
                links=[link(501, 0), link(503, 201), link(504, 503), link(501, 504)])


def under_turned_root(axes, place):
    """The only node at the top holds the wall on its head, and turns it back about x."""
    root = model(99, "Root", "Null", place, (180.0, 0.0, 0.0))
    return level([("Wall", 99, 1, 4, "Stone", 1.0)], axes, objects=[root], links=[link(99, 0)])


FILES = {
    "walls/text-cm-y.fbx": TEXT_HEADER + as_text(level(WALL)),
    "walls/text-m-z.fbx": TEXT_HEADER + as_text(level(WALL, Z_UP, 100.0)),
    "walls/binary-m-y.fbx": as_binary(level(WALL, Y_UP, 100.0)),
    "walls/binary-cm-z.fbx": as_binary(level(WALL, Z_UP)),
    "walls/binary-inch-z-x-front.fbx": as_binary(level(WALL, Z_UP_X_FRONT, 2.54)),
    "walls/turned-root-y.fbx": as_binary(under_turned_root(Y_UP, (0.0, 400.0, 500.0))),
    "walls/turned-root-z.fbx": as_binary(under_turned_root(Z_UP, (0.0, -500.0, 400.0))),
    "walls/skin.fbx": as_binary(SKINNED),
    "houses/house.fbx": as_binary(HOUSE),
    "refused/blend-shape.fbx": as_binary(BLEND_SHAPE),
}
