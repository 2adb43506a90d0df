-- Runs each file that is named, and says how it ended. See batches.py.
for _, path in ipairs(arg) do
  local program, message = loadfile(path, "t", setmetatable({}, {__index = _G}))
  local ending = "REFUSED"
  if program then
    local finished
    -- With a cycle of parents, a search for an ancestor would never end.
    debug.sethook(function() error("It runs too long.") end, "", 1000000)
    finished, message = pcall(program)
    ending = finished and "FINISHED" or "FAILED"
  end
  print("@@ " .. ending .. " " .. tostring(message or ""):match("[^\n]*"))
end
