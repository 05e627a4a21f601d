"""Installs the add-on for the user, turns it on, and tells it where Reed is.

blender --background --python install.py -- PATH_OF_REED

Without a path, the add-on looks for `reed` on the PATH.
"""

import shutil
import sys
from pathlib import Path

import addon_utils
import bpy

NAME = "reed_levels"


def main() -> None:
    folder = Path(bpy.utils.user_resource("SCRIPTS", path="addons", create=True))
    shutil.copytree(Path(__file__).resolve().parent / NAME, folder / NAME, dirs_exist_ok=True)
    bpy.utils.refresh_script_paths()
    addon_utils.enable(NAME, default_set=True)

    arguments = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    if arguments:
        bpy.context.preferences.addons[NAME].preferences.program = str(Path(arguments[0]).resolve())
    bpy.ops.wm.save_userpref()
    print(f"The add-on is installed in {folder / NAME}, and turned on.")


if __name__ == "__main__":
    main()
