---A brush modifier that keeps trees out of the ruin, and low where they would hide the sun or the view.
---@param tree reed.BrushCandidate
---@return boolean
return function(tree)
  local x, z = tree.position.x, tree.position.z
  if z < -70 or (x < 0 and x > -22) then
    tree.scale = tree.scale * 0.7
  end
  return x > 12 or x < -14 or z > 4 or z < -92
end
