"""Writes assets/stalk.gltf: a chain of bones, with two clips and no mesh.

blender -b --factory-startup --python-exit-code 1 -P samples/tiny/animation/art/make_stalk.py
"""

import base64
import json
import math
import struct
from pathlib import Path

BONES, KEYS = 9, 17
CLIPS = {"sway": (0.02, 0.07), "curl": (-0.2, 0.02)}  # Each bone's rest and swing.

floats = [2 * key / (KEYS - 1) for key in range(KEYS)]
accessors = [{"componentType": 5126, "type": "SCALAR", "min": [0], "max": [2]}]
clips = []
for name, (rest, swing) in CLIPS.items():
    samplers = [{"input": 0, "output": len(accessors) + i} for i in range(BONES)]
    channels = [{"sampler": i, "target": {"node": i, "path": "rotation"}} for i in range(BONES)]
    clips.append({"name": name, "samplers": samplers, "channels": channels})
    for bone in range(BONES):
        accessors.append({"componentType": 5126, "type": "VEC4", "byteOffset": 4 * len(floats)})
        for time in floats[:KEYS]:
            half_angle = rest + swing * math.sin(math.pi * time - 0.6 * bone)
            floats += [math.sin(half_angle), 0, 0, math.cos(half_angle)]

data = struct.pack(f"<{len(floats)}f", *floats)
uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
nodes = [{"name": f"bone{i + 1}", "translation": [0, 0.3, 0]} for i in range(BONES)]
model = {
    "asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}],
    "nodes": [node | {"children": [i + 1]} for i, node in enumerate(nodes[:-1])] + nodes[-1:],
    "animations": clips,
    "accessors": [accessor | {"bufferView": 0, "count": KEYS} for accessor in accessors],
    "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
    "buffers": [{"uri": uri, "byteLength": len(data)}],
}
(Path(__file__).parent.parent / "assets/stalk.gltf").write_text(json.dumps(model) + "\n")
