"""Writes the test levels beside this script."""

from pathlib import Path

import fbx_files
import gltf_files

CORNERS = "v 5 1 1\nv 5 3 1\nv 5 3 4\nv 5 1 4\n"
WALL = CORNERS + "f 1 2 3 4\n"
# The ray to `above` goes through the notch. The corners that lie in a line are what trips simple triangulators.
NOTCHED = [(2, 1), (3, 1), (3, 2), (3, 3), (4, 3), (4, 2), (4, 1), (5, 1), (5, 2), (5, 3), (5, 4), (4, 4), (3, 4),
           (2, 4), (1, 4), (1, 3), (1, 2), (1, 1)]

OBJ_FILES = {
    "walls/plain.obj": WALL,
    "walls/byte-order-mark.obj": "\ufeff" + WALL.replace("\n", "\r\n"),
    "walls/indented.obj": "  " + WALL.replace("\n", "\r\t").replace(" ", " \t"),
    "walls/comments.obj": "# in C:\\levels\\\n" + CORNERS.replace("\n", " # 1 2\n") + "f 1 2 3 # 4\nf 1 3 4#top",
    "walls/continued.obj": CORNERS + "f -4/1/1 -3//1 \\\n  -2/9 -1\n",
    "walls/lone-backslash.obj": "\\\n  " + WALL,
    "walls/extra-numbers.obj": "v 10 2 2 2\nv 5 3 1 0.5 0.5 0.5 1\nv 5,0 3,0 4,0\nv +5 1. 4e0 1 1 1\nf 1 2 3 4\n",
    "walls/concave.obj": "".join(f"v 5 {y} {z}\n" for y, z in NOTCHED) + f"f {' '.join(map(str, range(1, 19)))}\n",
    "houses/house.obj": "mtllib a house.mtl\n" + "".join(f"v 5 1 {z}\nv 5 3 {z}\n" for z in range(1, 5)) +
                        "usemtl Stone\no House\ng Wall\nf 1 2 4 3\n"
                        "usemtl Old Glass # cracked\ng Window.001 South\nf 3 4 6 5\n"
                        "o Tree\nusemtl Leaves\nf 5 6 8 7\n",
    "houses/a house.mtl": "newmtl Stone\n\td 1\n\tTr 1\nnewmtl Old Glass\n\tTr 0.7\nnewmtl Leaves\n\tmap_d leaf.png\n",
    "refused/short-vertex.obj": WALL.replace("v 5 3 1", "v 5 3"),
    "refused/missing-vertex.obj": CORNERS + "f 1 2 5\n",
    "refused/curved.obj": WALL + "surf 0 1 0 1 1 2 3 4\n",
    "refused/utf-16.obj": WALL.encode("utf-16"),
}

for name, content in (OBJ_FILES | gltf_files.FILES | fbx_files.FILES).items():
    path = Path(__file__).parent / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
