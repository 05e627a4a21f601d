"""Makes a town of 5,000 objects as before.blend, and as moved.blend with one of them moved.

Its arguments are the folder and how many different meshes the objects have.
"""

import math
import random
import sys
from pathlib import Path

import bmesh
import bpy

OBJECT_COUNT = 5000
MATERIAL_COUNT = 20
FAMILY_SIZE = 5


def make_mesh(chance: random.Random, material: bpy.types.Material) -> bpy.types.Mesh:
    """A rock of 80 triangles, like no other."""
    builder = bmesh.new()
    builder.loops.layers.uv.new()
    bmesh.ops.create_icosphere(builder, subdivisions=2, radius=1, calc_uvs=True)
    for vertex in builder.verts:
        vertex.co *= chance.uniform(0.7, 1.3)

    mesh = bpy.data.meshes.new(f"Rock {len(bpy.data.meshes)}")
    builder.to_mesh(mesh)
    mesh.materials.append(material)
    return mesh


def main() -> None:
    folder, mesh_count = Path(sys.argv[-2]), int(sys.argv[-1])
    chance = random.Random(1)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    materials = [bpy.data.materials.new(f"Stone {number}") for number in range(MATERIAL_COUNT)]
    meshes = [make_mesh(chance, chance.choice(materials)) for _ in range(mesh_count)]

    items: list[bpy.types.Object] = []
    for number in range(OBJECT_COUNT):
        item = bpy.data.objects.new(f"Thing {number}", meshes[number % mesh_count])
        item.location = [chance.uniform(-100, 100) for _ in range(3)]
        item.rotation_euler.z = chance.uniform(0, math.tau)
        item["collider"] = True
        if number % FAMILY_SIZE:
            item.parent = items[number - number % FAMILY_SIZE]
        else:
            item["rigid_body.mass"] = chance.uniform(1, 50)
        bpy.context.scene.collection.objects.link(item)
        items.append(item)

    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "before.blend"))
    items[OBJECT_COUNT // 2].location.x += 1
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "moved.blend"))


if __name__ == "__main__":
    main()
