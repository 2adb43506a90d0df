-- Twin of streams.lox.

local rounds = 150000

local function wave(level, step)
  return function()
    level = level + step
    if level >= 1009 then level = level - 1009 end
    return level
  end
end

local function mapped(source, change)
  return function() return change(source()) end
end

local function filtered(source, keep)
  return function()
    local value = source()
    while not keep(value) do value = source() end
    return value
  end
end

local function zipped(first, second, combine)
  return function() return combine(first(), second()) end
end

local function differences(source)
  local last = 0
  return function()
    local previous = last
    last = source()
    return last - previous
  end
end

local function fold(source, count, total, combine)
  for _ = 1, count do total = combine(total, source()) end
  return total
end

local function add(a, b) return a + b end

local function measure(gain, threshold)
  local function amplify(value) return value * gain end
  local function isLoud(value) return value > threshold end
  local peaks = 0
  local function accumulate(total, value)
    if value < 0 then return total - value end
    peaks = peaks + 1
    return total + value
  end
  local signal = mapped(filtered(wave(threshold, 397), isLoud), amplify)
  local total = fold(differences(zipped(signal, wave(gain, 211), add)), 24, 0, accumulate)
  return total + peaks
end

local checksum = 0
local gains, thresholds = wave(0, 5), wave(0, 37)
for _ = 1, rounds do
  checksum = checksum + measure(gains() > 500 and 3 or 2, thresholds() / 2)
  if checksum >= 499979 then checksum = checksum - 499979 end
end
print(string.format("%d", checksum * 2))
