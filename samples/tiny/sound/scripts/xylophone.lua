---Sounds its note when something strikes it, from where it stands.
---@class Bar: reed.Component
local Bar = reed.component("bar")

---@param marble reed.Entity
function Bar:on_collision_enter(marble)
  self.entity.audio_emitter:play()
  self.entity.appearance.flash = 0.7
  self:tween(self.entity.appearance, { flash = 0 }, 0.4)

  marble:remove("collider") -- One note each: it bounces away, and falls through the floor.
  marble.rigid_body.velocity = reed.vec3(0, 4, -4)
  self:after(1.5, function() marble:destroy() end)
end

---Drops marbles on the bars: for the keys 1 to 8, and for a tune that goes round.
---@class Tune: reed.Component
---@field notes string A bar's number for each beat, or a dot for a rest.
local Tune = reed.component("tune", { notes = "1358653.2468753.8765432.135.1..." })

---@param number string
local function drop(number)
  local bar = reed.find("Bar " .. number)
  if bar then
    local above = bar.transform.position + reed.vec3(0, 3, 0)
    reed.create({ name = "Marble", components = {
      transform = { position = above, scale = { 0.4, 0.4, 0.4 } }, rigid_body = {},
      mesh = { model = "builtin:sphere", color = "#fff4e0" }, collider = { shape = "sphere" } } })
  end
end

function Tune:start()
  local beat = 0
  self:every(0.25, function()
    beat = beat % #self.notes + 1
    drop(self.notes:sub(beat, beat))
  end)
end

function Tune:update()
  drop(reed.input.pressed_control() or ".")
end
