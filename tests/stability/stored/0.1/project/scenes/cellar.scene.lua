return { format = 1, entities = { { name = "Barrel", components = { transform = { position = { 0, -3, 0 } } } } } }
