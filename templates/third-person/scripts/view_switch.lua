---Steps through the modes of its entity's camera rig on the action "switch_view".
---@class ViewSwitch: reed.Component
local ViewSwitch = reed.component("view_switch")

---@type table<string, string>
local NEXT_MODE <const> = {
  third_person = "first_person",
  first_person = "free",
  free = "third_person",
}

function ViewSwitch:update()
  if not reed.input.pressed("switch_view") then
    return
  end

  local rig = self.entity.camera_rig
  rig.mode = NEXT_MODE[rig.mode]

  -- The hero's head would block the view from its eyes, and a free camera needs the move keys.
  local hero = rig.target
  hero:child("Body"):set_active(rig.mode ~= "first_person")
  hero.character.player = rig.mode ~= "free"
end
