"""The glTF files among the test levels."""

import base64
import json
import struct

CODES = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "f": 5126}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
WALL = [(5, 1, 1), (5, 3, 1), (5, 3, 4), (5, 1, 4)]
SQUARE = [(0, 0, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1)]
ONTO_WALL = {"translation": [5, 1, 1], "scale": [1, 2, 3]}


class Gltf:
    def __init__(self):
        self.bytes = b""
        self.json = {"asset": {"version": "2.0"}, "bufferViews": [], "accessors": [], "meshes": []}

    def add(self, key, item):
        self.json[key].append(item)
        return len(self.json[key]) - 1

    def view(self, rows, code, stride=0):
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row).ljust(stride, b"\x7f") for row in rows)
        view = {"buffer": 0, "byteOffset": len(self.bytes), "byteLength": len(data)}
        self.bytes += data + bytes(-len(data) % 4)
        return self.add("bufferViews", view | ({"byteStride": stride} if stride else {}))

    def accessor(self, rows, code="f", stride=0, **more):
        accessor = {"bufferView": self.view(rows, code, stride), "componentType": CODES[code], "count": len(rows),
                    "type": TYPES[len(rows[0])]}
        if len(rows[0]) == 3:
            accessor |= {"min": list(map(min, *rows)), "max": list(map(max, *rows))}
        return self.add("accessors", accessor | more)

    def quad(self, position, attributes=None, **more):
        position = position if isinstance(position, int) else self.accessor(position)
        indices = self.accessor([(0,), (1,), (2,), (0,), (2,), (3,)], "B")
        primitive = {"attributes": {"POSITION": position} | (attributes or {}), "indices": indices}
        return self.add("meshes", {"primitives": [primitive | more]})

    def text(self, nodes, roots=(0,), requires=(), **more):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.bytes).decode()
        whole = self.json | {"nodes": nodes, "scenes": [{"nodes": roots}],
                             "buffers": [{"byteLength": len(self.bytes), "uri": uri}]}
        if requires:
            whole |= {"extensionsUsed": requires, "extensionsRequired": requires}
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in (whole | more).items())
        return "{" + ",\n ".join(lines) + "}\n"


def quantized(g):
    position = g.accessor([(0, -200, 0), (0, 0, 0), (0, 0, 300), (0, -200, 300)], "h", stride=12)
    node = {"mesh": g.quad(position), "translation": [5, 3, 1], "scale": [0.01] * 3}
    return g.text([node], requires=["KHR_mesh_quantization"])


def normalized(g):
    position = g.accessor([(0, -128, 0), (0, 0, 0), (0, 0, 127), (0, -127, 127)], "b", stride=4, normalized=True)
    node = {"mesh": g.quad(position), "translation": [5, 3, 1], "scale": [1, 2, 3]}
    return g.text([node], requires=["KHR_mesh_quantization"])


def instances(g):
    attributes = {"TRANSLATION": g.accessor([(0, 0, 0), (0, 1, 1)]), "SCALE": g.accessor([(1, 1, 0.5)] * 2),
                  "ROTATION": g.accessor([(0, 0, 0, 32767), (32767, 0, 0, 0)], "h", normalized=True)}
    node = {"mesh": g.quad(SQUARE), "extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}}}
    return g.text([node | ONTO_WALL], extensionsUsed=["EXT_mesh_gpu_instancing"])


def shared_mesh(g):
    mesh = g.quad(SQUARE)
    nodes = [{"mesh": mesh, "translation": [5, 1 + i % 2, 1 + i // 2]} for i in range(6)]
    return g.text(nodes, roots=list(range(6)))


def skin(g):
    """Two joints share each vertex, and the scale of the mesh's own parent must not count."""
    attributes = {"JOINTS_0": g.accessor([(0, 1, 0, 0)] * 4, "B"), "WEIGHTS_0": g.accessor([(0.75, 0.25, 0, 0)] * 4)}
    binds = g.accessor([(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1)] * 2)
    nodes = [{"scale": [9, 9, 9], "children": [1]}, {"mesh": g.quad(SQUARE, attributes), "skin": 0},
             ONTO_WALL | {"children": [3, 4]}, {"translation": [1, 2, 0]}, {"translation": [-3, 2, 0]}]
    return g.text(nodes, roots=[0, 2], skins=[{"joints": [3, 4], "inverseBindMatrices": binds}])


def morphed(g, of_mesh, of_node):
    mesh = g.quad([(1, y, z) for _, y, z in WALL], targets=[{"POSITION": g.accessor([(8, 0, 0)] * 4)}])
    g.json["meshes"][mesh]["weights"] = of_mesh
    return g.text([{"mesh": mesh} | of_node])


def sparse(g):
    changes = {"count": 2, "indices": {"bufferView": g.view([(1,), (2,)], "H"), "componentType": CODES["H"]},
               "values": {"bufferView": g.view(WALL[1:3], "f")}}
    return g.text([{"mesh": g.quad(g.accessor([WALL[0], WALL[0], WALL[3], WALL[3]], sparse=changes))}])


def scenes(g):
    nodes = [{"mesh": g.quad(WALL), "translation": [-1, 0, 0]}, {"mesh": 0}]
    return g.text(nodes, scenes=[{"nodes": [0]}, {"nodes": [1]}], scene=1)


def unindexed(g, mode, order):
    g.add("meshes", {"primitives": [{"attributes": {"POSITION": g.accessor([WALL[i] for i in order])}, "mode": mode}]})
    return g.text([{"mesh": 0}])


def twins(g):
    """It also has a byte order mark, and requires extensions that cannot move a triangle."""
    camera = {"name": "twin", "type": "perspective", "perspective": {"yfov": 1, "znear": 1}}
    nodes = [{"name": "twin", "camera": i, "extensions": {"KHR_lights_punctual": {"light": i}}} for i in range(2)]
    lights = {"KHR_lights_punctual": {"lights": [{"name": "twin", "type": "point"}] * 2}}
    return "\ufeff" + g.text(nodes + [{"mesh": g.quad(WALL)}], roots=[0, 1, 2], cameras=[camera] * 2, extensions=lights,
                             requires=["KHR_lights_punctual", "KHR_texture_basisu", "KHR_materials_unlit"])


def house(g, glass):
    nodes = [{"name": name, "mesh": g.quad(SQUARE, material=i), "translation": [5, 1, 1 + i], "scale": [1, 2, 1]}
             for i, name in enumerate(["Wall", "Window.001", "Tree"])]
    materials = [{"name": "Stone"}, {"name": "Old Glass"} | glass, {"name": "Leaves", "alphaMode": "MASK"}]
    return g.text(nodes + [{"name": "House", "children": [0, 1]}], roots=[3, 2], materials=materials)


def requiring(g, extension):
    return g.text([{"mesh": g.quad(WALL)}], requires=[extension], buffers=[{"byteLength": 56}])


FILES = {
    "walls/quantized.gltf": quantized(Gltf()),
    "walls/normalized.gltf": normalized(Gltf()),
    "walls/instances.gltf": instances(Gltf()),
    "walls/shared-mesh.gltf": shared_mesh(Gltf()),
    "walls/skin.gltf": skin(Gltf()),
    "walls/mesh-weights.gltf": morphed(Gltf(), [0.5], {}),
    "walls/node-weights.gltf": morphed(Gltf(), [1], {"weights": [0.5]}),
    "walls/sparse.gltf": sparse(Gltf()),
    "walls/scenes.gltf": scenes(Gltf()),
    "walls/strip.gltf": unindexed(Gltf(), 5, [0, 1, 3, 2]),
    "walls/fan.gltf": unindexed(Gltf(), 6, [0, 1, 2, 3]),
    "walls/twins.gltf": twins(Gltf()),
    "houses/blend.gltf": house(Gltf(), {"alphaMode": "BLEND"}),
    "houses/transmission.gltf": house(
        Gltf(), {"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}),
    "refused/meshopt.gltf": requiring(Gltf(), "EXT_meshopt_compression"),
    "refused/unknown-extension.gltf": requiring(Gltf(), "ACME_<b>terrain"),
}
