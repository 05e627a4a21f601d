-- Calls the editor's API, as an editor script.
local calls, plan = require("wrong.calls"), require("wrong.plan")
local values, words = require("wrong.values"), require("wrong.words")

-- Billions of ticks would be run as asked.
local step = editor.step
function editor.step(ticks)
  step(math.type(ticks) and ticks > 9 and ticks < 2 ^ 32 and 9 or ticks)
end

local FIELDS <const> = {
  transform = { "position", "rotation", "scale" }, light = { "range", "color", "type" },
  mesh = { "model", "material", "materials" }, entity = { "name", "tag", "groups", "active" },
}

-- An entity, a component and a field seldom fit together by chance, so some calls get ones that do.
for _, owner in ipairs({ editor, editor.game }) do
  for _, name in ipairs({ "get", "set", "reset", "add", "remove", "enable" }) do
    local original = rawget(owner, name)
    rawset(owner, name, original and function(id, component, field, ...)
      if math.random(2) == 1 then
        id, component = values.pick(words.id), values.pick({ "transform", "light", "mesh", "entity" })
        field = name:find("et$") and values.pick(FIELDS[component]) or field
      end
      return original(id, component, field, ...)
    end)
  end
end

---Gives the calls something to work on, whatever earlier ones have deleted and saved.
local function restock()
  for _, id in ipairs(words.id) do
    pcall(editor.create, { id = id, prefab = id == "crate" and "prefabs/crate.prefab.json" or nil })
  end
  pcall(editor.brush.add_layer, { name = "grass", model = "builtin:cube" })
end

math.randomseed(plan.seed)
calls.choose(function(title) return title ~= "editor.export" end)
while not calls.are_done() do
  for _ = 1, 30 do
    calls.next()
  end

  -- Now and then it all goes back, or there would soon be nothing left to edit.
  if math.random(3) == 1 then
    repeat until not pcall(editor.commit)
    pcall(editor.open, "scenes/main.scene.json")
    repeat
      local is_sound, was_undone = pcall(editor.undo)
    until not (is_sound and was_undone)
    restock()
  end
  pcall(math.random(3) == 1 and editor.step or editor.stop)
end
calls.report()
