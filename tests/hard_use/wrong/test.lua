-- Calls the `test` table, from a game's tests.
local calls = require("wrong.calls")

test.case("from other coroutines", function()
  calls.choose(function(title) return title:find("^test%.") end)
  while not calls.are_done() do
    calls.next()
  end
  calls.report()
  error("a failure shows what was printed")
end)

-- Here calls can wait, and each test ends with the first error that the engine logs.
for number = 1, 6 do
  test.case("from the test " .. number, { timeout = 5, seed = require("wrong.plan").seed * 10 + number }, function()
    calls.protect = pcall
    calls.choose(function(title) return title:find("^test%.") and title ~= "test.screenshot" end)
    while not calls.are_done() do
      calls.next()
    end
  end)
end
