-- Twin of league.lox.

local rounds = 350

local floor = math.floor

local seed = 2024
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local Player = {}
Player.__index = Player
function Player.new(number, skill)
  return setmetatable({ number = number, skill = skill, points = 0, margin = 0 }, Player)
end
function Player:beat(loser, margin)
  self.points = self.points + 3
  self.margin = self.margin + margin
  loser.margin = loser.margin - margin
end

local function sorted(items, from, to, before)
  if to - from == 1 then return { items[from] } end
  local middle = floor((from + to) / 2)
  local left, right = sorted(items, from, middle, before), sorted(items, middle, to, before)
  local leftSize, rightSize = #left, #right
  local merged, i, j = {}, 1, 1
  for at = 1, leftSize + rightSize do
    if i > leftSize or j <= rightSize and before(right[j], left[i]) then
      merged[at] = right[j]
      j = j + 1
    else
      merged[at] = left[i]
      i = i + 1
    end
  end
  return merged
end

local function playRound(players)
  for i = 1, #players, 2 do
    local home, away = players[i], players[i + 1]
    local lead = random(home.skill) - random(away.skill)
    if lead >= 0 then home:beat(away, lead) else away:beat(home, -lead) end
  end
  return sorted(players, 1, #players + 1, function(a, b)
    if a.points ~= b.points then return a.points > b.points end
    return a.margin > b.margin
  end)
end

local players = {}
for i = 1, 3000 do players[i] = Player.new(i - 1, 50 + random(50)) end
for _ = 1, rounds do players = playRound(players) end
local checksum = 0
for i = 1, #players do checksum = (checksum * 31 + players[i].number) % 999983 end
print(checksum)
