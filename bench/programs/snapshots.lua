-- Twin of snapshots.lox.

local rounds = 80000

local older, newer = 271828, 314159
local function random()
  local next = older + newer
  if next >= 999983 then next = next - 999983 end
  older, newer = newer, next
  return next
end

local Bucket = {}
Bucket.__index = Bucket
local function newBucket(count) return setmetatable({ count = count }, Bucket) end
function Bucket:adding() return newBucket(self.count + 1) end
function Bucket:below() return 0 end

local Span = {}
Span.__index = Span
local function newSpan(low, high)
  return setmetatable({ low = low, high = high, count = low.count + high.count }, Span)
end
function Span:adding(sample, width)
  local half = width / 2
  if sample < half then return newSpan(self.low:adding(sample, half), self.high) end
  return newSpan(self.low, self.high:adding(sample - half, half))
end
function Span:below(sample, width)
  local half = width / 2
  if sample < half then return self.low:below(sample, half) end
  return self.low.count + self.high:below(sample - half, half)
end

local function record(samples, width)
  local tree = newBucket(0)
  for _ = 1, 14 do tree = newSpan(tree, tree) end
  local history = nil
  for _ = 1, samples do
    tree = tree:adding(random(), width)
    history = { tree = tree, previous = history }
  end
  return history
end

local function query(history, width)
  local checksum, version = 0, history
  while version do
    for _ = 1, 2 do
      checksum = checksum + version.tree:below(random(), width)
      if checksum >= 999983 then checksum = checksum - 999983 end
    end
    version = version.previous
  end
  return checksum
end

print(query(record(rounds, 1048576), 1048576))
