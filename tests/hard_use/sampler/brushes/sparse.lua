-- Keeps the instances on one side.
return function(instance)
  return instance.position.x > 0
end
