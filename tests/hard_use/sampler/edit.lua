-- Prints what the editor makes of the files.
editor.brush.load_profile("fine")
local brush = editor.brush.settings()
print(brush.size, brush.modifiers[1].max, editor.plugins.list()[1].title, editor.plugins.list()[2].title)
print(editor.get_in("assets/screen.target.json", "width"), editor.get("crate/bulb", "light", "range"))

-- A path is kept as it was spelt, and is followed all the same when its file moves.
editor.move_file("assets/striped.material.json", "assets/banded.material.json")
print(editor.get("floor", "mesh", "material"), editor.get("eye", "sampler", "motto"))

editor.brush.add_layer { name = "grass", model = "builtin:cube" }
editor.brush.configure { modifiers = { { kind = "lua", file = "brushes/sparse.lua" } } }
print(editor.brush.paint("grass", { { -5, 0, 0 } }), editor.brush.paint("grass", { { 5, 0, 0 } }) > 0)
