"""Makes Heft's art and sound.

blender -b --factory-startup --python-exit-code 1 -P workshop/generate.py -- [PART...]
"""

import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(PROJECT))
    from workshop import level, pictures, plants, props, sounds

    parts = {
        "pictures": pictures.make,
        "plants": plants.make,
        "props": props.make,
        "sounds": sounds.make,
        "level": level.make,
    }
    chosen = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    for name in chosen or parts:
        parts[name](PROJECT)


if __name__ == "__main__":
    main()
