return { format = 1, entities = {
  { name = "Señal", components = { transform = { position = reed.vec3(1, 2, 3) }, camera = {} } },
} }
