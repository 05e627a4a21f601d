local FLAVOURS = { "#ff9db0", "#9fe0b0", "#ffc860" }

---Serves what the menu's controls ask for. It goes on the menu, and so hears from them all.
---@class Parlour: reed.Component
---@field cone reed.Entity
local Parlour = reed.component("parlour", { cone = reed.field.entity() })

---@param parent reed.Entity
---@param height number
---@param size number
---@param color string
local function ball(parent, height, size, color)
  reed.create({ parent = parent, components = {
    transform = { position = { 0, height, 0 }, scale = { size, size * 0.9, size } },
    mesh = { model = "builtin:sphere", color = color } } })
end

function Parlour:serve()
  for _, old in ipairs(self.cone:children()) do
    old:destroy()
  end

  local scoops = reed.find("Scoops").ui_slider.value
  local flavour = reed.find("Flavour").ui_dropdown.selected
  for i = 1, scoops do
    ball(self.cone, 0.62 * i - 0.45, 1.1 - 0.06 * i, FLAVOURS[flavour] or FLAVOURS[i % 3 + 1])
  end
  if reed.find("Cherry").ui_toggle.on then
    ball(self.cone, 0.59 * scoops + 0.15, 0.3, "#d81838")
  end
  reed.find("Price").ui_text.text = ("%d coins"):format(1 + 2 * scoops)
end

Parlour.start = Parlour.serve
Parlour.on_child_change = Parlour.serve

---@param control reed.Entity
function Parlour:on_child_click(control)
  if control.name == "Surprise" then
    reed.find("Scoops").ui_slider.value = math.random(4)
    reed.find("Flavour").ui_dropdown.selected = math.random(4)
    self:serve()
  end
end
