-- Twin of routes.lox.

local rounds = 55

local floor = math.floor

local seed = 2024
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local Frontier = {}
Frontier.__index = Frontier
function Frontier.new() return setmetatable({ costs = {}, cells = {}, size = 0 }, Frontier) end
function Frontier:isEmpty() return self.size == 0 end
function Frontier:add(cell, cost)
  local costs, cells = self.costs, self.cells
  local at = self.size + 1
  self.size = at
  while at > 1 do
    local parent = floor(at / 2)
    if costs[parent] <= cost then break end
    costs[at], cells[at] = costs[parent], cells[parent]
    at = parent
  end
  costs[at], cells[at] = cost, cell
end
function Frontier:takeCheapest()
  local costs, cells, size = self.costs, self.cells, self.size
  local cheapest, cost, cell = cells[1], costs[size], cells[size]
  size = size - 1
  self.size = size
  local at, child = 1, 2
  while child <= size do
    if child < size and costs[child + 1] < costs[child] then child = child + 1 end
    if cost <= costs[child] then break end
    costs[at], cells[at] = costs[child], cells[child]
    at = child
    child = 2 * at
  end
  costs[at], cells[at] = cost, cell
  return cheapest
end

local function totalCost(effort, width, start)
  local size = #effort
  local steps = { 0, width - 1, size - 2, size - width - 1 } -- Each is one short, as cells count from 1.
  local best = {}
  for i = 1, size do best[i] = 1000000 end
  best[start] = 0
  local frontier = Frontier.new()
  frontier:add(start, 0)
  local total = 0
  while not frontier:isEmpty() do
    local cell = frontier:takeCheapest()
    total = total + best[cell]
    for i = 1, 4 do
      local neighbour = (cell + steps[i]) % size + 1
      local cost = best[cell] + effort[neighbour]
      if cost < best[neighbour] then
        best[neighbour] = cost
        frontier:add(neighbour, cost)
      end
    end
  end
  return total
end

local effort = {}
for i = 1, 150 * 150 do effort[i] = 1 + random(20) end
local checksum = 0
for _ = 1, rounds do checksum = checksum + totalCost(effort, 150, random(#effort) + 1) end
print(checksum)
