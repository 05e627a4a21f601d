-- Paints both levels' plants afresh with the instance brush. Every run gives the same files.
--
--   reed edit samples/meadow --script samples/meadow/art/paint.lua --headless

local brush = editor.brush

--- Metres across a level's land, and so across its maps.
local LAND_SIZE = 128

--- Metres at which all but trees have shrunk away.
local SMALL_PLANT_SIGHT = 50

local DRY = { kind = "height", min = 0.42 }
local SHORE = { kind = "height", min = -0.23, max = 0.27 }
local BEDS = { kind = "patches", distance = 6, amount = 0.5 }

---@class Plant
---@field model? string Its name in assets/models, if that is not the layer's.
---@field map string The one in art/maps that says where it grows.
---@field density number For each square metre, before the map and the modifiers thin it.
---@field modifiers table[]
---@field sway? number
---@field on? string The entity that it stands on, if not the ground.
---@field is_tree? boolean
---@field strokes? number[][][] Beds to paint besides, as lines of {x, y, z}.

---@param density number
---@return Plant
local function grass(density)
  local modifiers = { DRY, { kind = "align", amount = 0.6 }, { kind = "tint", color = "#e4f0d0" } }
  return { map = "lawn", density = density, modifiers = modifiers, sway = 0.2 }
end

---@param density number Within its drifts.
---@param strokes? number[][][]
---@return Plant
local function flowers(density, strokes)
  local modifiers = { DRY, { kind = "patches", distance = 5, amount = 0.28 } }
  return { map = "lawn", density = density, modifiers = modifiers, sway = 0.12, strokes = strokes }
end

---@param model string
---@param density number
---@return Plant
local function trees(model, density)
  local modifiers = {
    { kind = "height", min = 0.6 },
    { kind = "spacing", distance = 3.5 },
    { kind = "tint", color = "#d8e4dc" },
    { kind = "lift", min = -0.15, max = -0.05 },
  }
  return {
    model = model,
    map = "woods",
    density = density,
    modifiers = modifiers,
    sway = 0.015,
    is_tree = true,
  }
end

---@type table<string, Plant>
local everywhere = {
  pebbles = { map = "paths", density = 0.8, modifiers = { DRY, { kind = "align" } } },
  reeds = { map = "lawn", density = 2, modifiers = { SHORE, BEDS }, sway = 0.08 },
  lilies = { map = "shallows", density = 0.4, modifiers = { BEDS }, on = "Water" },
}

---@type table<string, table<string, Plant>>
local levels = {
  morning = {
    grass = grass(1.7),
    daisies = flowers(0.55, {
      { { -4.5, 3, 27 }, { -5.5, 2, 23 } },
      { { 5, 3, 30.5 }, { 6.5, 3, 28 } },
    }),
    poppies = flowers(0.55, {
      { { 2.4, 1, 17.4 }, { 1.6, 1.5, 20.5 } },
      { { 2.5, 3, 30 }, { 3, 2, 28.5 } },
    }),
    buttercups = flowers(0.55, { { { 2.2, 1, 18.6 }, { 2.4, 1.5, 22 } } }),
    lupins = flowers(0.45, {
      { { -2.6, 1, 16.8 }, { -3.4, 1.5, 19.5 } },
      { { 4.2, 3, 31.5 }, { 5, 2, 27 }, { 4, 1.5, 21 } },
    }),
    toadstools = { map = "shade", density = 0.06, modifiers = { DRY } },
    pines = trees("pine", 0.018),
    oaks = trees("oak", 0.005),
  },
  dusk = {
    grass = grass(1.8),
    daisies = flowers(0.9),
    lupins = flowers(0.9),
    glowcaps = { map = "shade", density = 0.35, modifiers = { DRY } },
    pines = trees("pine", 0.024),
    maples = trees("maple", 0.009),
    aspens = trees("aspen", 0.008),
  },
}

---@param level string
---@param name string
---@param plant Plant
local function paint(level, name, plant)
  local layer = ("layers/%s_%s"):format(level, name)
  brush.add_layer({ name = layer, model = ("assets/models/%s.glb"):format(plant.model or name) })
  brush.configure_layer(layer, {
    shadows = false, -- The ground's picture has the shade of the woods.
    sway = plant.sway or 0,
    draw_distance = plant.is_tree and 0 or SMALL_PLANT_SIGHT,
  })
  brush.clear(layer)

  local picture = ("art/maps/%s_%s.png"):format(level, plant.map)
  local map = { kind = "map", file = picture, distance = LAND_SIZE }
  local turn, scale = { kind = "yaw" }, { kind = "scale", min = 0.85, max = 1.2 }
  brush.reset()
  brush.configure({
    surfaces = plant.on and "both" or "colliders",
    fill_density = plant.density,
    noise_weight = 0.2,
    modifiers = { map, turn, scale, table.unpack(plant.modifiers) },
  })
  brush.fill(layer, plant.on or "Ground")

  brush.configure({
    size = 1.1,
    density = 2,
    interval = 0.6,
    projection = "down",
    modifiers = { map, turn, scale, DRY, { kind = "spacing", distance = 0.45 } },
  })
  for _, stroke in ipairs(plant.strokes or {}) do
    brush.paint(layer, stroke)
  end
  print(layer, brush.count(layer))
end

for level, plants in pairs(levels) do
  editor.open(("scenes/%s.scene.json"):format(level))
  for _, group in ipairs({ everywhere, plants }) do
    for name, plant in pairs(group) do
      paint(level, name, plant)
    end
  end
  editor.save()
end
