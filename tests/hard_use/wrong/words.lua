-- Names that mean something in the sampler, by the name of the parameter or field that takes them.
local ids = { "eye", "floor", "puppet", "crate", "crate/bulb", "sail", "button" }
local scenes = { "scenes/main.scene.json", "scenes/other.scene.lua", "prefabs/crate.prefab.json" }
local clips = { "walk", "instant", "twin/bend" }

return {
  id = ids, ids = ids, entity = ids, parent = ids, before = ids, name_or_id = ids,
  name = { "idle", "waving", "walk", "pace", "tired", "wave", "smile", "hand", "glow", "Button", "fine", "Weather",
    "save", "duplicate" },
  component = { "transform", "light", "mesh", "collider", "rigid_body", "sampler", "instance_layer" },
  field = { "position", "scale", "range", "model", "motto", "mass" },
  path = scenes, model = { "puppet.gltf", "builtin:sphere" }, clip = clips, state = { "idle", "waving" },
  bone = { "hand" }, layer = { "arms", "default", "grass", "assets/grass.instances" },
  action = { "jump", "wave" }, axis = { "move_x" }, x_axis = { "move_x" }, y_axis = { "move_y" },
  key = { "W", "greeting", "coins", "render.exposure" }, button = { "left", "a" }, controls = { "W", "gamepad b" },
  bus = { "music", "master" }, language = { "es" }, event = { "click", "destroy" }, folder = { "assets" },
  control = { "W", "mouse left" }, line = { "key down W", "mouse move 1e30 -1", "window resize 0 99999" },
  texture = { "assets/image.png", "assets/screen.target.json" },
}
