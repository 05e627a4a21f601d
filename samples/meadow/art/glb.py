"""Writes models as binary glTF, with a skin and clips if they have a skeleton."""

import json
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from mathutils import Matrix

from .maths import Array, color, rotation
from .rig import Clip, Skeleton
from .shape import Shape

Json = dict[str, Any]

COMPONENT_TYPES = {"uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}
ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTICES, INDICES = 34962, 34963
KEYS_PER_SECOND = 40
RIPPLE_REPEATS = 18


@dataclass(frozen=True)
class Material:
    name: str
    roughness: float = 0.9
    glow: str | None = None
    unlit: bool = False
    texture: str | None = None
    """A picture that is laid over the model from above."""
    texture_size: float = 1
    """The metres across that picture, whose middle is at the origin."""
    ripples: str | None = None
    """A normal map that is repeated over that picture."""


MATTE = Material("matte")


@dataclass(frozen=True)
class Model:
    parts: dict[Material, Shape]
    skeleton: Skeleton | None = None
    clips: Sequence[Clip] = ()


class Writer:
    """One file's arrays and bytes. Methods that add something give its index."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.json: Json = {"asset": {"version": "2.0", "generator": "Meadow"}, "scene": 0}

    def add(self, array: str, **item: object) -> int:
        self.json.setdefault(array, []).append(item)
        return len(self.json[array]) - 1

    def numbers(self, source: Array, kind: str = "float32", target: int = 0, **more: object) -> int:
        values = source.reshape(len(source), -1).astype(kind)
        place = {"byteOffset": len(self.data), "byteLength": values.nbytes}
        view = self.add("bufferViews", buffer=0, **place, **({"target": target} if target else {}))
        self.data += values.tobytes() + bytes(-values.nbytes % 4)
        return self.add(
            "accessors",
            bufferView=view,
            componentType=COMPONENT_TYPES[kind],
            type=ELEMENT_TYPES[values.shape[1]],
            count=len(values),
            min=values.min(axis=0).tolist(),
            max=values.max(axis=0).tolist(),
            **more,
        )

    def extension(self, name: str, **fields: object) -> Json:
        self.json.setdefault("extensionsUsed", []).append(name)
        return {"extensions": {name: fields}}

    def texture(self, file_name: str) -> Json:
        return {"index": self.add("textures", source=self.add("images", uri=file_name))}

    def material(self, material: Material) -> int:
        surface: Json = {"metallicFactor": 0, "roughnessFactor": material.roughness}
        extras: Json = {}
        if material.texture:
            surface["baseColorTexture"] = self.texture(material.texture)
        if material.ripples:
            tiling = self.extension("KHR_texture_transform", scale=[RIPPLE_REPEATS] * 2)
            extras["normalTexture"] = self.texture(material.ripples) | tiling
        if material.glow:
            extras["emissiveFactor"] = color(material.glow).round(4).tolist()
        if material.unlit:
            extras |= self.extension("KHR_materials_unlit")
        return self.add("materials", name=material.name, pbrMetallicRoughness=surface, **extras)

    def primitive(self, material: Material, shape: Shape, skeleton: Skeleton | None) -> Json:
        attributes = {
            "POSITION": self.numbers(shape.positions, target=VERTICES),
            "NORMAL": self.numbers(shape.normals, target=VERTICES),
        }
        if material.texture:
            places = shape.positions[:, ::2] / material.texture_size + 0.5
            attributes["TEXCOORD_0"] = self.numbers(places, target=VERTICES)
        else:
            opaque = np.column_stack([shape.colors.clip(0, 1), np.ones(len(shape.colors))])
            levels = (opaque * 65535).round()
            attributes["COLOR_0"] = self.numbers(levels, "uint16", VERTICES, normalized=True)
        if skeleton:
            attributes |= self.influences(shape, skeleton)

        kind = "uint16" if len(shape.positions) < 65535 else "uint32"
        indices = self.numbers(shape.triangles.ravel(), kind, INDICES)
        return {"attributes": attributes, "indices": indices, "material": self.material(material)}

    def influences(self, shape: Shape, skeleton: Skeleton) -> dict[str, int]:
        """Each vertex's four strongest bones."""
        none = np.zeros(len(shape.positions))
        table = np.column_stack([shape.weights.get(bone, none) for bone in skeleton.parents])
        joints = np.argsort(-table, axis=1, kind="stable")[:, :4]
        weights = np.take_along_axis(table, joints, axis=1)
        return {
            "JOINTS_0": self.numbers(joints * (weights > 0), "uint8", VERTICES),
            "WEIGHTS_0": self.numbers(weights / weights.sum(axis=1)[:, None], target=VERTICES),
        }

    def skin(self, skeleton: Skeleton) -> int:
        """Adds the bones, which must be the first nodes."""
        bones = list(skeleton.parents)
        for bone in bones:
            children = [at for at, child in enumerate(bones) if skeleton.parents[child] == bone]
            family = {"children": children} if children else {}
            self.add("nodes", name=bone, translation=skeleton.offset(bone).tolist(), **family)

        inverses = np.array([np.eye(4) for _ in bones])
        inverses[:, 3, :3] = [-skeleton.places[bone] for bone in bones]
        joints = list(range(len(bones)))
        return self.add("skins", joints=joints, inverseBindMatrices=self.numbers(inverses))

    def clip(self, clip: Clip, skeleton: Skeleton) -> int:
        phases = np.linspace(0, 1, round(clip.seconds * KEYS_PER_SECOND) + 1)
        poses = [clip.pose(phase) for phase in phases]
        root = skeleton.offset(next(iter(skeleton.parents)))
        tracks = [(0, "translation", [root + np.array(pose.shift) for pose in poses])]
        for node, bone in enumerate(skeleton.parents):
            if any(bone in pose.turns for pose in poses):
                turns = [quaternion(*pose.turns.get(bone, (0, 0, 0))) for pose in poses]
                tracks.append((node, "rotation", turns))
            if any(bone in pose.scales for pose in poses):
                scales = [np.array(pose.scales.get(bone, (1, 1, 1))) for pose in poses]
                tracks.append((node, "scale", scales))

        times = self.numbers(phases * clip.seconds)
        samplers = [{"input": times, "output": self.numbers(np.array(keys))} for *_, keys in tracks]
        channels = [
            {"sampler": index, "target": {"node": node, "path": path}}
            for index, (node, path, _) in enumerate(tracks)
        ]
        return self.add("animations", name=clip.name, samplers=samplers, channels=channels)

    def to_bytes(self) -> bytes:
        self.add("buffers", byteLength=len(self.data))
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def quaternion(pitch: float, yaw: float, roll: float) -> Array:
    w, x, y, z = Matrix(rotation(pitch, yaw, roll).tolist()).to_quaternion()
    return np.array([x, y, z, w])


def write(model: Model, path: Path) -> None:
    writer, skeleton = Writer(), model.skeleton
    primitives = [writer.primitive(*part, skeleton) for part in model.parts.items()]
    mesh = writer.add("meshes", name=path.stem, primitives=primitives)

    if skeleton:
        skin = writer.skin(skeleton)
        roots = [0, writer.add("nodes", name=path.stem, mesh=mesh, skin=skin)]
        for clip in model.clips:
            writer.clip(clip, skeleton)
    else:
        roots = [writer.add("nodes", name=path.stem, mesh=mesh)]

    writer.add("scenes", nodes=roots)
    path.write_bytes(writer.to_bytes())
