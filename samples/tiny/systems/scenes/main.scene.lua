-- A round pond of pins. A scene written in Lua can have loops.
local entities = {
  { name = "Camera", components = {
    transform = { position = { 33, 33, 33 }, rotation = { -36, 45, 0 } }, camera = { fov = 25 } } },
  { name = "Sun", components = {
    transform = { rotation = { -50, -20, 0 } }, light = { type = "directional" } } },
  { name = "Floor", components = {
    transform = { position = { 0, -0.6, 0 }, scale = { 200, 1, 200 } },
    mesh = { model = "builtin:plane", color = "#f4d9b8" } } },
}

for x = -15, 15 do
  for z = -15, 15 do
    local distance = reed.vec2(x, z):length()
    if distance < 15.5 then
      table.insert(entities, { name = ("Pin %d %d"):format(x, z), components = {
        transform = { position = { x, 0, z }, scale = { 0.9, 3, 0.9 } },
        mesh = { model = "builtin:cube" },
        pin = { distance = distance } } })
    end
  end
end

return { format = 1, entities = entities }
