"""What `reed import` runs in Blender. Its one argument is the file that holds its request."""

import sys
from pathlib import Path

# Blender does not put a script's own folder on the module path.
sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent))

if __name__ == "__main__":
    from reed_levels.reading.level import answer_request

    answer_request(Path(sys.argv[-1]))
