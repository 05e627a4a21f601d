"""Makes the town sample's textures, models and scene. Every run gives the same files.

blender -b --factory-startup --python-exit-code 1 -P samples/town/art/generate.py
"""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

# Blender does not put a script's own folder on the module path.
sys.path.insert(0, str(Path(__file__).resolve().parent))

import gltf
import ground
import houses
import landmarks
import level
import occlusion
import plants
import props
import textures
from mesh import Mesh

PROJECT = Path(__file__).resolve().parent.parent
MAX_MATERIALS = 3
MAX_SCATTERED_TRIANGLES = 6000


def recipes() -> Iterator[tuple[str, Callable[[Mesh], None], float]]:
    """Each model's name, its builder, and how far its baked occlusion reaches, in metres."""
    for name, house in houses.HOUSES.items():
        yield f"building_{name}", house.build, 1.6
    for landmark in (landmarks.clock_tower, landmarks.chapel, landmarks.windmill):
        yield f"building_{landmark.__name__}", landmark, 1.6
    for name, tree in plants.TREES.items():
        yield f"tree_{name}", tree, 1.2
    for name, prop in props.PROPS.items():
        yield f"prop_{name}", prop, 0.4
    yield "level_fountain", props.fountain, 0.6
    yield "level_bunting", props.bunting, 0
    yield "level_paving", ground.paving, 0
    yield "level_square", ground.square, 0
    yield "level_terrain", ground.terrain, 0


def check_budget(mesh: Mesh) -> None:
    """The city benchmark scatters every model but the level's own, so their cost is bounded."""
    if len(mesh.corners) > MAX_MATERIALS:
        raise ValueError(f"{mesh.name} has more than {MAX_MATERIALS} materials")
    if not mesh.name.startswith("level_") and mesh.triangle_count > MAX_SCATTERED_TRIANGLES:
        raise ValueError(f"{mesh.name} has more than {MAX_SCATTERED_TRIANGLES} triangles")


def main() -> None:
    for folder in ("assets/models", "assets/textures", "scenes"):
        (PROJECT / folder).mkdir(parents=True, exist_ok=True)
    textures.write_all(PROJECT / "assets/textures")
    meshes = {}
    for name, build, reach in recipes():
        mesh = meshes[name] = Mesh(name)
        build(mesh)
        check_budget(mesh)
        if reach:
            occlusion.bake(mesh, reach)
        gltf.write(mesh, PROJECT / "assets/models")
        print(f"{name:24}{mesh.triangle_count:6} triangles")
    level.write(PROJECT, occlusion.ray_tree(meshes["level_terrain"]))


if __name__ == "__main__":
    main()
