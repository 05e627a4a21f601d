"""Makes Meadow's models. Every run gives the same files.

blender -b --factory-startup --python-exit-code 1 -P samples/meadow/art/generate.py
"""

import sys
from pathlib import Path

# Blender does not put a script's own folder on the module path.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from art import glb, hero

glb.write(hero.model(), Path(__file__).resolve().parent.parent / "assets/models/hero.glb")
