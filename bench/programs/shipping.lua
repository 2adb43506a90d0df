-- Twin of shipping.lox.

local rounds = 900

local older, newer = 271828, 314159
local function random()
  local next = older + newer
  if next >= 999983 then next = next - 999983 end
  older, newer = newer, next
  return next
end

local function class(parent)
  local methods = setmetatable({}, parent)
  methods.__index = methods
  return methods
end

local function new(kind, weight, next)
  local parcel = setmetatable({}, kind)
  parcel:init(weight, next)
  return parcel
end

local Parcel = class(nil)
function Parcel:init(weight, next)
  self.weight = weight
  self.next = next
end
function Parcel:cost(distance) return 300 + self.weight * distance end
function Parcel:days(distance) return distance > 12 and 6 or 4 end

local Tracked = class(Parcel)
function Tracked:init(weight, next)
  Parcel.init(self, weight, next)
  self.scans = 3
end
function Tracked:cost(distance) return Parcel.cost(self, distance) + self.scans * 15 end

local Insured = class(Tracked)
function Insured:init(weight, next)
  Tracked.init(self, weight, next)
  self.cover = weight * 40
end
function Insured:cost(distance) return Tracked.cost(self, distance) + self.cover end
function Insured:days(distance) return Tracked.days(self, distance) + 1 end

local Express = class(Insured)
function Express:init(weight, next)
  Insured.init(self, weight, next)
  self.surcharge = 2
end
function Express:cost(distance) return Insured.cost(self, distance) * self.surcharge end
function Express:days(distance) return Insured.days(self, distance) - 3 end

local Overseas = class(Express)
function Overseas:init(weight, next)
  Express.init(self, weight, next)
  self.duty = 120 + weight
end
function Overseas:cost(distance) return Express.cost(self, distance + 30) + self.duty end
function Overseas:days(distance) return Express.days(self, distance + 30) + 2 end

local function loadVan()
  local parcels = nil
  for weight = 1, 200 do
    local roll = random()
    if roll < 200000 then parcels = new(Insured, weight, parcels)
    elseif roll < 500000 then parcels = new(Express, weight, parcels)
    else parcels = new(Overseas, weight, parcels) end
  end
  return parcels
end

local function quote(parcels, checksum)
  for distance = 1, 20 do
    local parcel = parcels
    while parcel do
      checksum = checksum + parcel:cost(distance) + parcel:days(distance)
      if checksum >= 999983 then checksum = checksum - 999983 end
      parcel = parcel.next
    end
  end
  return checksum
end

local checksum = 0
for _ = 1, rounds do checksum = quote(loadVan(), checksum) end
print(checksum)
