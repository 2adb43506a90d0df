-- Twin of circuit.lox.

local rounds = 9000

local seed = 2024
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function class(parent)
  local methods = setmetatable({}, parent)
  methods.__index = methods
  return methods
end

local function new(kind, a, b) return setmetatable({ a = a, b = b, high = false, toggles = 0 }, kind) end

local Gate = class(nil)
function Gate:settle()
  local high = self:output()
  if high ~= self.high then
    self.high = high
    self.toggles = self.toggles + 1
  end
end

local Nand, Nor, Xor, Latch = class(Gate), class(Gate), class(Gate), class(Gate)
function Nand:output() return not (self.a.high and self.b.high) end
function Nor:output() return not (self.a.high or self.b.high) end
function Xor:output() return self.a.high ~= self.b.high end
function Latch:output()
  if self.a.high then return self.b.high end
  return self.high
end

local function simulate(cycles)
  local kinds = { Nand, Nor, Xor, Latch }
  local wires, gates = {}, {}
  for i = 1, 16 do wires[i] = new(Gate, nil, nil) end
  for i = 1, 1000 do
    local kind = kinds[random(4) + 1]
    local gate = new(kind, wires[random(#wires) + 1], wires[random(#wires) + 1])
    gates[i] = gate
    wires[#wires + 1] = gate
  end
  for _ = 1, cycles do
    for i = 1, 16 do wires[i].high = random(2) == 1 end
    for i = 1, #gates do gates[i]:settle() end
  end
  local toggles = 0
  for i = 1, #gates do toggles = toggles + gates[i].toggles end
  return toggles
end

print(simulate(rounds))
