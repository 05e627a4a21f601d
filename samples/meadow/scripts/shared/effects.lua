---Bursts of particles and sound. Each is a prefab that destroys itself when it is done.
local effects = {}

---@param name string A prefab in prefabs/effects, such as "splash".
---@param position reed.Vec3
---@return reed.Entity
function effects.spawn(name, position)
  local prefab = ("prefabs/effects/%s.prefab.json"):format(name)
  return reed.spawn(prefab, { components = { transform = { position = position } } })
end

return effects
