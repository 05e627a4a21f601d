-- Three lamps in a ring of columns, under a dark sky. Each shadow has the other lamps' colours.
local entities = {
  { name = "Camera", components = {
    transform = { position = { 0, 12, 14 }, rotation = { -40, 0, 0 } }, camera = { fov = 28 } } },
  { name = "Night", components = { environment = { intensity = 0.15 } } },
  { name = "Floor", components = {
    transform = { scale = { 80, 1, 80 } }, mesh = { model = "builtin:plane" } } },
  { name = "Orb", components = {
    transform = { position = { 0, 0.8, 0 }, scale = { 1.6, 1.6, 1.6 } },
    mesh = { model = "builtin:sphere" } } },
}

for i, color in ipairs({ "#ff5a48", "#48e0a0", "#5078ff" }) do
  table.insert(entities, { name = "Lamp " .. i, components = {
    transform = { scale = { 0.25, 0.25, 0.25 } }, wisp = { angle = 120 * i },
    light = { color = color, intensity = 1.6, range = 13, inverse_square = false, radius = 0.1 },
    -- A bulb that cast a shadow would shut its own light in.
    mesh = { model = "builtin:sphere", material = "assets/bulb.material.json", shadows = false },
  } })
end

for angle = 15, 360, 30 do
  local position = reed.quat(0, angle, 0) * reed.vec3(4, 1.1, 0)
  table.insert(entities, { name = "Column", components = {
    transform = { position = position, scale = { 0.55, 2.2, 0.55 } },
    mesh = { model = "builtin:cylinder" } } })
end

return { format = 1, entities = entities }
