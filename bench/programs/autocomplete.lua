-- Twin of autocomplete.lox.

local rounds = 60

local seed = 2024
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function invent(count)
  local syllables = { "ka", "lo", "mi", "ren", "tu", "sha", "vo", "nel", "pi", "dra", "su", "em" }
  local vocabulary = {}
  for i = 1, count do
    local term = ""
    for _ = 1, 1 + random(4) do term = term .. syllables[random(12) + 1] end
    vocabulary[i] = term
  end
  return vocabulary
end

local function compose(vocabulary, length)
  local text = {}
  for i = 1, length do text[i] = vocabulary[random(1 + random(1 + random(#vocabulary))) + 1] end
  return text
end

local Predictor = {}
Predictor.__index = Predictor
function Predictor.new() return setmetatable({ followers = {}, favourites = {} }, Predictor) end
function Predictor:guess(previous) return self.favourites[previous] end
function Predictor:learn(previous, term)
  local counts = self.followers[previous]
  if not counts then
    counts = {}
    self.followers[previous] = counts
  end
  local count = (counts[term] or 0) + 1
  counts[term] = count
  local favourite = self.favourites[previous]
  if not favourite or count > counts[favourite] then self.favourites[previous] = term end
end

local function score(text, start)
  local predictor = Predictor.new()
  local letters = 0
  for i = start + 2, #text do
    local previous, term = text[i - 1], text[i]
    if predictor:guess(previous) == term then letters = letters + #term end
    predictor:learn(previous, term)
  end
  return letters
end

local text = compose(invent(600), 100000)
local checksum = 0
for round = 0, rounds - 1 do checksum = checksum + score(text, round * 100) end
print(checksum)
