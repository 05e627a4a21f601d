"""Writes a mesh as a .gltf and a .bin that refer to the shared textures."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from materials import Material
from mesh import Mesh, Vertex

Json = dict[str, Any]

COMPONENT_TYPES = {"uint8": 5121, "uint16": 5123, "float32": 5126}
ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER = 34962, 34963
LINEAR, LINEAR_MIPMAP_LINEAR = 9729, 9987


class Document:
    """The arrays of a glTF file. Each `add_` method gives the index of what it added."""

    def __init__(self) -> None:
        self.buffer = bytearray()
        self.arrays: dict[str, list[Json]] = {}

    def add(self, array: str, item: Json) -> int:
        self.arrays.setdefault(array, []).append(item)
        return len(self.arrays[array]) - 1

    def add_accessor(self, values: NDArray[Any], **fields: object) -> int:
        is_indices = values.ndim == 1
        view = {
            "buffer": 0,
            "byteOffset": len(self.buffer),
            "byteLength": values.nbytes,
            "target": ELEMENT_ARRAY_BUFFER if is_indices else ARRAY_BUFFER,
        }
        self.buffer += values.tobytes() + bytes(-values.nbytes % 4)
        accessor = {
            "bufferView": self.add("bufferViews", view),
            "componentType": COMPONENT_TYPES[values.dtype.name],
            "count": len(values),
            "type": "SCALAR" if is_indices else f"VEC{values.shape[1]}",
        }
        return self.add("accessors", accessor | fields)

    def add_texture(self, file_name: str) -> int:
        self.arrays["samplers"] = [{"magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR}]
        image = self.add("images", {"uri": f"../textures/{file_name}"})
        return self.add("textures", {"source": image, "sampler": 0})

    def add_material(self, material: Material) -> int:
        surface: Json = {"metallicFactor": material.metallic, "roughnessFactor": material.roughness}
        item: Json = {"name": material.name, "pbrMetallicRoughness": surface}
        if material.texture:
            surface["baseColorTexture"] = {"index": self.add_texture(material.texture)}
        if material.normal_map:
            item["normalTexture"] = {"index": self.add_texture(material.normal_map)}
        if material.emission:
            item["emissiveFactor"] = material.emission
        if material.opacity < 1:
            surface["baseColorFactor"] = [1, 1, 1, material.opacity]
            item["alphaMode"] = "BLEND"
        if material.cut_out:
            item |= {"alphaMode": "MASK", "alphaCutoff": 0.5, "doubleSided": True}
        return self.add("materials", item)

    def primitive(self, material: Material, corners: list[Vertex]) -> Json:
        welded: dict[Vertex, int] = {}
        indices = [welded.setdefault(vertex, len(welded)) for vertex in corners]
        positions, normals, uvs, colors = (
            np.array(column, np.float32) for column in zip(*welded, strict=True)
        )
        rgba = np.column_stack([colors.clip(0, 1), np.ones(len(colors))])
        attributes = {
            "POSITION": self.add_accessor(
                positions, min=positions.min(axis=0).tolist(), max=positions.max(axis=0).tolist()
            ),
            "NORMAL": self.add_accessor(normals),
            "COLOR_0": self.add_accessor((rgba * 255).round().astype(np.uint8), normalized=True),
        }
        if material.texture:
            attributes["TEXCOORD_0"] = self.add_accessor(uvs)
        return {
            "attributes": attributes,
            "indices": self.add_accessor(np.array(indices, np.uint16)),
            "material": self.add_material(material),
        }


def write(mesh: Mesh, folder: Path) -> None:
    document = Document()
    primitives = [document.primitive(*part) for part in mesh.corners.items()]
    document.add("meshes", {"name": mesh.name, "primitives": primitives})
    document.add("nodes", {"name": mesh.name, "mesh": 0})
    document.add("scenes", {"nodes": [0]})
    document.add("buffers", {"uri": f"{mesh.name}.bin", "byteLength": len(document.buffer)})
    header = {"asset": {"version": "2.0", "generator": "Reed town sample"}, "scene": 0}
    (folder / f"{mesh.name}.gltf").write_text(json.dumps(header | document.arrays) + "\n")
    (folder / f"{mesh.name}.bin").write_bytes(document.buffer)
