-- Runs each file that is named, and says how it ended. See batches.py.
for _, path in ipairs(arg) do
  local program, message = loadfile(path, "t", setmetatable({}, {__index = _G}))
  local ending = "REFUSED"
  if program then
    local finished
    finished, message = pcall(program)
    ending = finished and "FINISHED" or "FAILED"
  end
  print("@@ " .. ending .. " " .. tostring(message or ""):match("[^\n]*"))
end
