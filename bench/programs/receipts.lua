-- Twin of receipts.lox.

local rounds = 70000

local floor, concat, byte = math.floor, table.concat, string.byte

local seed = 2024
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local goods = { "tea", "rye bread", "olive oil", "eggs", "tomatoes", "soap", "dark chocolate", "rice" }

local function padLeft(text, width)
  while #text < width do text = " " .. text end
  return text
end

local function padRight(text, width)
  while #text < width do text = text .. "." end
  return text
end

local function money(cents)
  local fraction = cents % 100
  return floor(cents / 100) .. (fraction < 10 and ".0" or ".") .. fraction
end

local function receipt(number)
  local lines = { "Receipt " .. number }
  local total = 0
  for _ = 1, 3 + random(8) do
    local quantity = 1 + random(12)
    local price = quantity * (20 + random(900))
    total = total + price
    lines[#lines + 1] = padRight(quantity .. " x " .. goods[random(8) + 1], 20) .. padLeft(money(price), 8)
  end
  lines[#lines + 1] = padRight("Total", 20) .. padLeft(money(total), 8)
  return concat(lines, "\n")
end

local checksum = 0
for round = 0, rounds - 1 do
  local text = receipt(round)
  checksum = (checksum * 31 + #text + byte(text, random(#text) + 1)) % 999983
end
print(checksum)
