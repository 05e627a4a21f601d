local sound = {}

---Plays a sound at a place, at a pitch that varies a little.
---@param path string
---@param position reed.Vec3
---@param volume? number
function sound.at(path, position, volume)
  reed.audio.play(path, { position = position, volume = volume, min_distance = 5, pitch = 0.9 + math.random() * 0.2 })
end

return sound
