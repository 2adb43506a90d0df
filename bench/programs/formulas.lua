-- Twin of formulas.lox.

local rounds = 150

local older, newer = 271828, 314159
local function random()
  local next = older + newer
  if next >= 999983 then next = next - 999983 end
  older, newer = newer, next
  return next
end

local function class()
  local methods = {}
  methods.__index = methods
  return methods
end

local Constant, Across, Down, Magnitude, Choice = class(), class(), class(), class(), class()
local Sum, Difference, Product, Mean, Smaller = class(), class(), class(), class(), class()

function Constant:evaluate() return self.value end
function Across:evaluate(point) return point.x end
function Down:evaluate(point) return point.y end
function Magnitude:evaluate(point)
  local value = self.operand:evaluate(point)
  if value < 0 then return -value end
  return value
end
function Sum:evaluate(point) return self.left:evaluate(point) + self.right:evaluate(point) end
function Difference:evaluate(point) return self.left:evaluate(point) - self.right:evaluate(point) end
function Product:evaluate(point) return self.left:evaluate(point) * self.right:evaluate(point) end
function Mean:evaluate(point) return (self.left:evaluate(point) + self.right:evaluate(point)) / 2 end
function Smaller:evaluate(point)
  local left, right = self.left:evaluate(point), self.right:evaluate(point)
  if left < right then return left end
  return right
end
function Choice:evaluate(point)
  if self.test:evaluate(point) > 0 then return self.positive:evaluate(point) end
  return self.otherwise:evaluate(point)
end

local function binary(kind, left, right) return setmetatable({ left = left, right = right }, kind) end

local function grow(depth)
  local roll = random()
  if depth == 0 then
    if roll < 300000 then return setmetatable({ value = roll / 150000 - 1 }, Constant) end
    if roll < 650000 then return setmetatable({}, Across) end
    return setmetatable({}, Down)
  end
  local below = depth - 1
  if roll < 120000 then return setmetatable({ operand = grow(below) }, Magnitude) end
  if roll < 280000 then return binary(Sum, grow(below), grow(below)) end
  if roll < 440000 then return binary(Difference, grow(below), grow(below)) end
  if roll < 600000 then return binary(Product, grow(below), grow(below)) end
  if roll < 740000 then return binary(Mean, grow(below), grow(below)) end
  if roll < 880000 then return binary(Smaller, grow(below), grow(below)) end
  return setmetatable({ test = grow(below), positive = grow(below), otherwise = grow(below) }, Choice)
end

local function countPositive(formula)
  local count = 0
  for row = 0, 31 do
    for column = 0, 31 do
      if formula:evaluate({ x = column / 16 - 1, y = row / 16 - 1 }) > 0 then count = count + 1 end
    end
  end
  return count
end

local checksum = 0
for _ = 1, rounds do checksum = checksum + countPositive(grow(7)) end
print(checksum)
