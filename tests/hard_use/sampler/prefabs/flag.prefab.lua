return { format = 1, entities = {
  { name = "Fanión", components = { mesh = { model = "assets/flag.gltf" } } },
} }
