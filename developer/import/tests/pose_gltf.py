"""Poses the glTF files named after `--` by the specification alone, and writes poses.json."""

import json
import struct
import sys
from pathlib import Path

import numpy as np

TYPES = {5120: "i1", 5121: "u1", 5122: "i2", 5123: "u2", 5125: "u4", 5126: "f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
MOST_POINTS = 40


class Model:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        if path.suffix == ".glb":
            (length,) = struct.unpack_from("<I", data, 12)
            self.json, self.buffers = json.loads(data[20 : 20 + length]), [data[28 + length :]]
        else:
            self.json = json.loads(data)
            self.buffers = [(path.parent / b["uri"]).read_bytes() for b in self.json["buffers"]]

    def read(self, index: int) -> np.ndarray:
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        kind, width = np.dtype(TYPES[accessor["componentType"]]), WIDTHS[accessor["type"]]
        values = np.ndarray(
            (accessor["count"], width),
            kind,
            self.buffers[view["buffer"]],
            view.get("byteOffset", 0) + accessor.get("byteOffset", 0),
            (view.get("byteStride", width * kind.itemsize), kind.itemsize),
        ).astype(float)
        return np.maximum(values / np.iinfo(kind).max, -1) if accessor.get("normalized") else values

    def sample(self, sampler: dict, is_rotation: bool, time: float) -> np.ndarray:
        times, mode = self.read(sampler["input"])[:, 0], sampler.get("interpolation", "LINEAR")
        keys = self.read(sampler["output"]).reshape(len(times), 3 if mode[0] == "C" else 1, -1)
        values = keys[:, keys.shape[1] // 2]
        k = max(np.searchsorted(times, time, "right") - 1, 0)
        if mode == "STEP" or time <= times[0] or k == len(times) - 1:
            return values[k]

        span = times[k + 1] - times[k]
        t, a, b = (time - times[k]) / span, values[k], values[k + 1]
        if mode == "CUBICSPLINE":
            ends = (2 * t**3 - 3 * t**2 + 1) * a + (3 * t**2 - 2 * t**3) * b
            return ends + span * (
                (t**3 - 2 * t**2 + t) * keys[k, 2] + (t**3 - t**2) * keys[k + 1, 0]
            )
        angle = np.arccos(min(abs(a @ b), 1)) if is_rotation else 0
        b = -b if is_rotation and a @ b < 0 else b
        if angle < 1e-4:
            return a + (b - a) * t
        return (np.sin(angle * (1 - t)) * a + np.sin(angle * t) * b) / np.sin(angle)

    def place(self, nodes: list, index: int, parent: np.ndarray, places: dict) -> None:
        node = nodes[index]
        local = np.reshape(node.get("matrix", np.eye(4)), (4, 4)).T.astype(float)
        if "matrix" not in node:
            q = np.array(node.get("rotation", (0, 0, 0, 1)), float)
            q /= np.linalg.norm(q)
            cross = np.cross(np.eye(3), q[:3])
            local[:3, :3] += 2 * q[3] * cross + 2 * cross @ cross
            local[:3, :3] *= node.get("scale", (1, 1, 1))
            local[:3, 3] = node.get("translation", (0, 0, 0))
        places[index] = parent @ local
        for child in node.get("children", ()):
            self.place(nodes, child, places[index], places)

    def primitive_points(
        self, node: dict, primitive: dict, place: np.ndarray, places: dict
    ) -> np.ndarray:
        attributes = primitive["attributes"]
        points = self.read(attributes["POSITION"])
        weights = node.get("weights", self.json["meshes"][node["mesh"]].get("weights", ()))
        for index, weight in enumerate(weights):
            points += weight * self.read(primitive["targets"][index]["POSITION"])
        points = np.c_[points, np.ones(len(points))]
        if "skin" not in node:
            return points @ place.T

        skin = self.json["skins"][node["skin"]]
        binds = self.read(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
        joints = np.array([places[joint] for joint in skin["joints"]]) @ binds
        held = joints[self.read(attributes["JOINTS_0"]).astype(int)]
        return np.einsum("vj,vjab,vb->va", self.read(attributes["WEIGHTS_0"]), held, points)

    def points(self, animation: dict, time: float) -> np.ndarray:
        nodes = [dict(node) for node in self.json["nodes"]]
        for channel in animation["channels"]:
            path, sampler = channel["target"]["path"], animation["samplers"][channel["sampler"]]
            nodes[channel["target"]["node"]][path] = self.sample(sampler, path == "rotation", time)

        places = {}
        for root in self.json["scenes"][self.json.get("scene", 0)]["nodes"]:
            self.place(nodes, root, np.eye(4), places)
        return np.vstack(
            [
                self.primitive_points(nodes[index], primitive, place, places)[:, :3]
                for index, place in places.items()
                if "mesh" in nodes[index]
                for primitive in self.json["meshes"][nodes[index]["mesh"]]["primitives"]
            ]
        )


poses = []
for name in sys.argv[sys.argv.index("--") + 1 :]:
    model = Model(Path(name))
    animations = list(enumerate(model.json.get("animations", [{"channels": []}])))
    for index, animation in animations[:: 1 + len(animations) // 10]:
        for time in (0.13, 0.61, 1.37):
            points = model.points(animation, time)
            pose = {
                "file": name,
                "time": time,
                "min": list(points.min(0)),
                "max": list(points.max(0)),
            }
            pose["points"] = points[:: 1 + len(points) // MOST_POINTS].tolist()
            if animation["channels"]:
                pose["clip"] = animation.get("name", f"clip{index}")
            poses.append(pose)
Path("poses.json").write_text(json.dumps(poses))
