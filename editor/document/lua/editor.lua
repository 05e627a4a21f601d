-- The parts of the `editor` table that take Lua functions.
local editor, begin, commit, cancel = editor, editor.begin, editor.commit, editor.cancel

---@param succeeded boolean
---@return any ...
local function finish(succeeded, ...)
  if not succeeded then
    cancel()
    error(..., 0)
  end
  commit()
  return ...
end

---@param name string
---@param body function
---@return any ...
function editor.transaction(name, body, ...)
  begin(name)
  return finish(pcall(body, ...))
end

-- Whatever is no function is taken for a command, whose absence `run` explains.
setmetatable(editor, {
  __index = function(_, name)
    return function(argument)
      return editor.run(name, argument)
    end
  end,
})
