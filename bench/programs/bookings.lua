-- Twin of bookings.lox.

local rounds = 4500

local max = math.max

local seed = 2024
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

-- The cursor's methods capture nothing, so a shared metatable is the cheap and usual way to give it them.
local Cursor = {}
Cursor.__index = Cursor
function Cursor:hasNext() return self.meeting.next ~= nil end
function Cursor:advance()
  local before = self.meeting
  self.meeting = before.next
  return { after = before, start = before.finish, finish = before.next.start }
end

local function gaps(room) return setmetatable({ meeting = room.first }, Cursor) end

local function fit(gap, request)
  local start = max(gap.start, request.earliest)
  if start + request.minutes > gap.finish then return { fits = false, start = 0 } end
  return { fits = true, start = start }
end

local function book(rooms, request)
  for i = 1, #rooms do
    if rooms[i].seats >= request.people then
      local cursor = gaps(rooms[i])
      while cursor:hasNext() do
        local gap = cursor:advance()
        local offer = fit(gap, request)
        if offer.fits then
          gap.after.next = { start = offer.start, finish = offer.start + request.minutes, next = gap.after.next }
          return offer.start + i - 1
        end
      end
    end
  end
  return 0
end

local function planDay()
  local rooms = {}
  for seats = 4, 16, 4 do
    local evening = { start = 1200, finish = 1440 }
    rooms[#rooms + 1] = { seats = seats, first = { start = 0, finish = 420, next = evening } }
  end
  local total = 0
  for _ = 1, 60 do
    local request = { people = 2 + random(12), earliest = 420 + random(600), minutes = 15 + random(45) }
    total = total + book(rooms, request)
  end
  return total
end

local checksum = 0
for _ = 1, rounds do checksum = checksum + planDay() end
print(checksum)
