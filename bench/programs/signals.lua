-- Twin of signals.lox.

local rounds = 850000

local older, newer = 271828, 314159
local function random()
  local next = older + newer
  if next >= 999983 then next = next - 999983 end
  older, newer = newer, next
  return next
end

local function bind(receiver, method)
  return function(value) return method(receiver, value) end
end

local function notify(link, value)
  while link do
    link.listener(value)
    link = link.next
  end
end

local Signal = {}
Signal.__index = Signal
function Signal.new() return setmetatable({ lasting = false, pending = false }, Signal) end
function Signal:connect(listener) self.lasting = { listener = listener, next = self.lasting } end
function Signal:once(listener) self.pending = { listener = listener, next = self.pending } end
function Signal:emit(value)
  local pending = self.pending
  self.pending = false
  notify(self.lasting, value)
  notify(pending, value)
end

local Meter = {}
Meter.__index = Meter
function Meter.new() return setmetatable({ total = 0 }, Meter) end
function Meter:add(value)
  self.total = self.total + value
  if self.total >= 999983 then self.total = self.total - 999983 end
end

local Thermostat = {}
Thermostat.__index = Thermostat
function Thermostat.new(target, sensor)
  local self = setmetatable({ target = target, sensor = sensor, heating = false, switched = Signal.new() }, Thermostat)
  sensor:connect(bind(self, self.sense))
  return self
end
function Thermostat:sense(reading)
  if not self.heating and reading < self.target then self.sensor:once(bind(self, self.confirm))
  elseif self.heating and reading > self.target then self:turn(false) end
end
function Thermostat:confirm(reading)
  if reading < self.target then self:turn(true) end
end
function Thermostat:turn(heating)
  self.heating = heating
  self.switched:emit(self.target)
end

local sensor, meter = Signal.new(), Meter.new()
sensor:connect(bind(meter, meter.add))
for target = 200000, 800000, 150000 do
  Thermostat.new(target, sensor).switched:connect(bind(meter, meter.add))
end
for _ = 1, rounds do sensor:emit(random()) end
print(meter.total)
