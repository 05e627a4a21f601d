local material = "assets/brass.material.json"
assert(editor.get_in(material, "roughness") == 0.25 and editor.get_in(material, "metallic") == 1)
assert(editor.get_in(material, "alpha_mode") == "cutout")
assert(editor.get_in("assets/mirror.target.json", "width") == 96)
assert(editor.get_in("assets/mirror.target.json", "height") == 48)

local wind = editor.plugins.list()[1]
assert(wind.name == "Wind" and wind.version == "1.2" and wind.enabled)

editor.brush.load_profile("fine")
local brush = editor.brush.settings()
assert(brush.size == 2 and brush.shape == "square" and #brush.modifiers == 1)
assert(brush.modifiers[1].kind == "scale" and brush.modifiers[1].max == 3)

-- What the editor keeps in .reed: marks, the view, and the journals of a scene and a layer.
assert(editor.is_hidden("arm") and editor.is_locked("sign") and not editor.is_hidden("sign"))
local view = editor.viewport.view()
assert(view.pivot == reed.vec3(4, 5, 6) and view.distance == 7 and view.orthographic)

assert(#editor.recoveries() == 2 and editor.brush.count("lawn") == 3)
editor.recover()
assert(editor.get("eye", "camera", "fov") == 50 and editor.find("Gate") and not editor.find("asleep"))
assert(editor.brush.count("lawn") == 0)
editor.save()

-- Only the import's record can tell that the user named the well, and that the source moved it.
editor.import("../piccolo/asset/level/well.level.json")
editor.open("scenes/well/well.scene.json")
assert(editor.world_transform(editor.find("Wishing well")):distance(reed.vec3(9, 0, 0)) < 1e-4)
print("whole")
