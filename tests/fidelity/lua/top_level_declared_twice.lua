-- luacheck: no redefined
local size = "small"
local function original() return size end
local size = "large"
print(original())
print(size)
