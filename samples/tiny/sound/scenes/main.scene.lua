-- One sound makes a whole scale: twelve semitones double its pitch.
local SEMITONES = { 0, 2, 4, 5, 7, 9, 11, 12 }
local COLORS = {
  "#ef5350", "#ff9040", "#ffc838", "#8cc850", "#3fb8a5", "#4f86d6", "#9a72d0", "#f078b0" }

local entities = {
  { name = "Camera", components = {
    transform = { position = { 0, 6.5, 9 }, rotation = { -31, 0, 0 } }, camera = { fov = 32 } } },
  { name = "Sun", components = {
    transform = { rotation = { -60, -40, 0 } }, light = { type = "directional" } } },
  { name = "Floor", components = {
    transform = { scale = { 99, 1, 99 } },
    mesh = { model = "builtin:plane", color = "#39435c" } } },
  { name = "Tune", components = { tune = {}, ui_text = { text = "Play along with 1 to 8" },
    ui_element = { anchor = "bottom", offset = { 0, -24 }, style = "hud" } } },
}

for i, semitones in ipairs(SEMITONES) do
  table.insert(entities, { name = "Bar " .. i, components = {
    transform = { position = { i - 4.5, 0.4, 0 }, scale = { 0.82, 0.2, 4.2 - 0.25 * i } },
    mesh = { model = "builtin:cube", color = COLORS[i] }, collider = {}, appearance = {}, bar = {},
    audio_emitter = { sound = "assets/note.wav", pitch = 2 ^ (semitones / 12), min_distance = 8 },
  } })
end

return { format = 1, entities = entities }
