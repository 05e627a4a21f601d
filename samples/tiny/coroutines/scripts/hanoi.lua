---Solves the Towers of Hanoi. The recursion reads as in a textbook, and waits for each move.
---@class Hanoi: reed.Component
---@field moves integer
---@field private pegs reed.Entity[][] The discs on each, from the bottom up.
local Hanoi = reed.component("hanoi", { moves = reed.field.integer(0) })

function Hanoi:start()
  self.pegs = { reed.find_group("discs"), {}, {} }
  local count = #self.pegs[1]

  self:start_coroutine(function()
    while true do
      self:solve(count, 1, 3, 2)
      reed.wait(2)
      self:solve(count, 3, 1, 2)
      reed.wait(2)
    end
  end)
end

---@param count integer
---@param from integer
---@param to integer
---@param spare integer
function Hanoi:solve(count, from, to, spare)
  if count > 0 then
    self:solve(count - 1, from, spare, to)
    self:move(from, to)
    self:solve(count - 1, spare, to, from)
  end
end

---@param from integer
---@param to integer
function Hanoi:move(from, to)
  local disc = table.remove(self.pegs[from])
  table.insert(self.pegs[to], disc)

  self:glide(disc, from, 3.2)
  self:glide(disc, to, 3.2)
  self:glide(disc, to, 0.4 * #self.pegs[to] - 0.2)
  self.moves = self.moves + 1
  self.entity.ui_text.text = "Move " .. self.moves
end

---@param disc reed.Entity
---@param peg integer
---@param height number
function Hanoi:glide(disc, peg, height)
  local goal = { position = reed.vec3(3.2 * (peg - 2), height, 0) }
  reed.wait_until(self:tween(disc.transform, goal, 0.2, { ease = "in_out_sine" }))
end
