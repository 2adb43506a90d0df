-- Twin of fountain.lox.

local rounds = 2500

local older, newer = 271828, 314159
local function random()
  local next = older + newer
  if next >= 999983 then next = next - 999983 end
  older, newer = newer, next
  return next
end

local setmetatable = setmetatable

local Vector = {}
Vector.__index = Vector
local function vector(x, y, z) return setmetatable({ x = x, y = y, z = z }, Vector) end
function Vector:plus(other) return vector(self.x + other.x, self.y + other.y, self.z + other.z) end
function Vector:minus(other) return vector(self.x - other.x, self.y - other.y, self.z - other.z) end
function Vector:times(factor) return vector(self.x * factor, self.y * factor, self.z * factor) end
function Vector:dot(other) return self.x * other.x + self.y * other.y + self.z * other.z end

local Drop = {}
Drop.__index = Drop
function Drop.new(next)
  local self = setmetatable({ next = next }, Drop)
  self:launch()
  return self
end
function Drop:launch()
  self.position = vector(0, 0, 0)
  self.velocity = vector(random() / 250000 - 2, 6 + random() / 200000, random() / 250000 - 2)
end
function Drop:advance(gravity, wind, time)
  local airflow = wind:minus(self.velocity)
  local force = gravity:plus(airflow:times(0.002 * airflow:dot(airflow)))
  self.velocity = self.velocity:plus(force:times(time))
  self.position = self.position:plus(self.velocity:times(time))
end

local function simulate(drops, frames)
  local gravity, wind = vector(0, -9.81, 0), vector(1.5, 0, -0.5)
  local inBasin = 0
  for _ = 1, frames do
    local drop = drops
    while drop do
      drop:advance(gravity, wind, 0.02)
      if drop.position.y < 0 then
        if drop.position:dot(drop.position) < 6 then inBasin = inBasin + 1 end
        drop:launch()
      end
      drop = drop.next
    end
  end
  return inBasin
end

local drops = nil
for _ = 1, 300 do drops = Drop.new(drops) end
print(simulate(drops, rounds))
