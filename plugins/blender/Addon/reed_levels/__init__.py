"""Blender as a level editor for Reed. `reading` is what an import runs; the rest is the add-on."""

bl_info = {
    "name": "Reed levels",
    "description": "Gives objects the components of a Reed game, and exports levels to it",
    "version": (1, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Reed",
    "category": "Import-Export",
}


# An import has no use for the panels, so they are loaded only here.
def register() -> None:
    from . import panels

    panels.register()


def unregister() -> None:
    from . import panels

    panels.unregister()
