-- A sea anemone. Each stalk has an animator, and a bead attached to each of its bones.
local entities = {
  { name = "Camera", components = {
    transform = { position = { 0, 5.6, 8 }, rotation = { -29, 0, 0 } }, camera = { fov = 32 } } },
  { name = "Sun", components = {
    transform = { rotation = { -60, -30, 0 } }, light = { type = "directional" } } },
  { name = "Seabed", components = {
    transform = { scale = { 99, 1, 99 } },
    mesh = { model = "builtin:plane", color = "#1f6f86" } } },
  { name = "Hint", components = { ui_text = { text = "Hold Space to startle it" },
    ui_element = { anchor = "bottom", offset = { 0, -24 }, style = "hud" } } },
}

for i = 1, 24 do
  local id, turn = "stalk" .. i, reed.quat(0, 137.5 * i, 0)
  table.insert(entities, { id = id, components = {
    transform = {
      position = turn * reed.vec3(0, -0.1, 0.2 * math.sqrt(i)),
      rotation = turn * reed.quat(1.5 * i, 0, 0) },
    mesh = { model = "assets/stalk.gltf" },
    animator = { clip = "sway", time = i / 16 }, shy = {} } })

  for bone = 1, 9 do
    local width = 0.42 - 0.028 * bone
    local color = reed.color("#a03888"):lerp(reed.color("#ffd0a0"), (bone / 9) ^ 2)
    table.insert(entities, { parent = id, components = {
      attachment = { bone = "bone" .. bone, scale = { width, 0.44, width } },
      mesh = { model = "builtin:sphere", color = color } } })
  end
end

return { format = 1, entities = entities }
