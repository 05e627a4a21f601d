local Keeper = reed.component("keeper", {
  lamp = reed.field.entity(),
  mood = reed.field.enum { "calm", "cross" },
  sums = reed.field.list("integer"),
})

function Keeper:update()
  if reed.input.pressed("ring") then
    local slot, version = reed.save.read("slot 1")
    assert(version == 2 and math.type(slot.coins) == "integer" and math.type(slot.time) == "float")
    assert(slot.place == reed.vec3(1, 2, 3) and slot.facing == reed.quat(0, 1, 0, 0))
    assert(slot.cloak == reed.color(1, 0.5, 0) and slot.aim == reed.vec2(4, 5))
    assert(slot.bag[2] == "llave ñ" and slot.doors[7] == true and slot.doors.cellar == false)
    assert(reed.settings.frame_cap == 30 and reed.settings.quality == "low")
    assert(reed.audio.player_volume("music") == 0.5)

    print(("rang in tick %d, with %d coins, at volume %s; typed %q; pointed at %s"):format(
      reed.tick(), slot.coins, reed.settings.get("volume", 1), reed.input.text(), reed.input.mouse_position()))
  end
end
