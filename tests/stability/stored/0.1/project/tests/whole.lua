local vec3 = reed.vec3

test.case("settings, scenes and prefabs", function()
  test.near(reed.time.unscaled_delta, 0.02, 1e-6)
  test.equal(reed.window.size(), reed.vec2(320, 200))
  test.equal(reed.input.bindings("ring"), { "B" })
  test.equal(reed.physics.gravity, vec3(0, -3, 0), "the plugin's Config")

  local eye, bulb, keeper = reed.find_tagged("eye"), test.find("porch/bulb"), test.find("keeper")
  test.equal({ eye.name, eye:in_group("watchers"), eye.camera.fov }, { "Eye", true, 35 })
  test.equal({ eye.light.enabled, eye.light.type, eye.light.color }, { false, "spot", reed.color(1, 0, 0) })
  test.near(bulb.transform.world_position, vec3(1, 8, 1), 1e-4)
  test.equal({ bulb.light.range, bulb.light.color }, { 4, reed.color(0, 0.5, 1) })
  test.equal(bulb.parent.mesh.model, "builtin:cone")
  assert(not bulb.collider and not reed.find("Moth") and not test.find("asleep").active)
  test.equal({ keeper.keeper.lamp, keeper.keeper.mood, keeper.keeper.sums[2] }, { bulb, "cross", 4 })
  test.equal(keeper.clock:hour(), 14, "the module's build file")

  test.load(reed.scene.next_level)
  test.equal(test.find("Barrel").transform.position, vec3(0, -3, 0))
end)

test.case("machines and bone maps", function()
  local animator = test.find("arm").animator
  test.equal({ animator.state, animator:get_number("effort") }, { "own", 0.25 })
  test.equal(animator:status("upper").name, "none")
  test.near(animator:bone("arm").rotation, reed.quat(0, 90, 0), 0.1)

  animator:trigger("go")
  reed.wait_ticks(2)
  test.near(animator:bone("arm").rotation, reed.quat(0, 0, 90), 0.1)
end)

test.case("layers, themes and string tables", { size = { 1280, 720 } }, function()
  local layer = test.find("lawn").instance_layer
  test.equal({ layer.count, layer.settings.model, layer.settings.cap }, { 3, "builtin:cone", 50 })
  for i, place in ipairs { vec3(1, 0, 2), vec3(-40, 3.5, 7), vec3(1000, -20, -500) } do
    local instance = layer:find(place, 0.002)[1]
    test.near(instance.rotation, reed.quat(10 * i, 50 * i, 0), 1)
    test.near(instance.scale, vec3(1, i, 0.5), 0.02)
    test.near(instance.color, reed.color(1, i / 4, 0), 0.01)
    test.equal(instance.custom, vec3(i, 0.5, -1))
  end

  test.equal(reed.ui.rect(test.find("sign")).size, reed.vec2(120, 20))
  reed.ui.language = "es"
  test.equal(reed.ui.language_name("es"), "Español")
  test.equal(reed.tr("greeting", { name = "Ana" }), "¡Hola, Ana!")
  test.equal(reed.tr("coins", { count = 2 }), "2 monedas")
end)
