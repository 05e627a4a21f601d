local FLAVOURS = { "#ef5350", "#ffb838", "#3fb8a5", "#4f86d6", "#9a72d0", "#fff4e0" }

---Throws up a new instance of a prefab twenty times a second.
---@class Fountain: reed.Component
---@field prefab string
local Fountain = reed.component("fountain", { prefab = reed.field.asset("prefab") })

function Fountain:start()
  self:every(0.05, self.throw)
end

function Fountain:throw()
  local aside = reed.quat(0, reed.time.elapsed * 700, 0) * reed.vec3(1.5, 0, 0)

  -- These fields override the prefab's, for this instance alone.
  reed.spawn(self.prefab, { components = {
    transform = { position = self.entity.transform:to_world(0, 0.7, 0) },
    mesh = { color = FLAVOURS[math.random(#FLAVOURS)] },
    rigid_body = { velocity = aside + reed.vec3(0, 7.5, 0) },
  } })
end

---Shrinks away after a while, so that the world does not fill up.
---@class Gumball: reed.Component
---@field life number Seconds.
local Gumball = reed.component("gumball", { life = 6 })

function Gumball:start()
  self:tween(self.entity.transform, { scale = reed.vec3(0.01, 0.01, 0.01) }, 0.5, {
    delay = self.life,
    on_done = function() self.entity:destroy() end,
  })
end
