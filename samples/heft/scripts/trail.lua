---Shows a wire: a row of studs from a plate to the door that is its parent, which light up in turn.
---@class Trail: reed.Component
---@field plate reed.Entity
---@field private studs reed.Entity[]
---@field private lit integer
local Trail = reed.component("trail", { plate = reed.field.entity() })

local SPACING <const> = 0.35
local UP <const> = reed.vec3(0, 1, 0)

---The corners of the way, in the world: off the plate, down to the ground, across, and to the door.
---@return reed.Vec3[]
function Trail:corners()
  local door = self.entity.parent.transform
  local plate = door:to_local(self.plate.transform.world_position)
  local lane = plate.x > 0 and 0.3 or -0.3
  local corners = { plate }
  if plate.y > 1 then
    corners[1] = plate + reed.vec3(0, 0, 1.05)
    corners[2] = reed.vec3(plate.x, 0, corners[1].z)
    corners[3] = corners[2] + reed.vec3(0, 0, SPACING * 2)
  end
  corners[#corners + 1] = reed.vec3(lane, 0, corners[#corners].z)
  corners[#corners + 1] = reed.vec3(lane, 0, 0)

  for i, corner in ipairs(corners) do
    corners[i] = door:to_world(corner)
  end
  return corners
end

---@param position reed.Vec3
function Trail:add_stud(position)
  if position:distance(self.plate.transform.world_position) < 1 then
    return
  end

  local stud = reed.spawn("prefabs/stud.prefab.json", { parent = self.entity })
  stud.transform.world_position = position + UP * 0.025
  table.insert(self.studs, stud)
  for _, plants in ipairs(reed.find_group("mown")) do
    plants.instance_layer:erase(position, 0.45)
  end
end

function Trail:start()
  self.studs, self.lit = {}, 0
  local corners = self:corners()
  for i = 1, #corners - 1 do
    local count = math.ceil(corners[i]:distance(corners[i + 1]) / SPACING)
    for step = 0, count - 1 do
      self:add_stud(corners[i]:lerp(corners[i + 1], step / count))
    end
  end
end

function Trail:update()
  if self.plate.terminal.on and self.lit < #self.studs then
    self.lit = self.lit + 1
    self.studs[self.lit].appearance:set("power", 1)
  elseif not self.plate.terminal.on and self.lit > 0 then
    self.studs[self.lit].appearance:set("power", 0)
    self.lit = self.lit - 1
  end
end
