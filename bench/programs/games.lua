-- Twin of games.lox.

local rounds = 22

local loses

local function wins(left, right)
  for taken = 1, 3 do
    if taken <= left and loses(left - taken, right) then return true end
    if taken <= right and loses(left, right - taken) then return true end
  end
  return left > 0 and right > 0 and loses(left - 1, right - 1)
end

function loses(left, right)
  return left + right == 0 or not wins(left, right)
end

local function splits(counters, largest)
  if counters == 0 or largest == 1 then return 1 end
  if largest > counters then return splits(counters, counters) end
  return splits(counters - largest, largest) + splits(counters, largest - 1)
end

local checksum = 0
for round = 0, rounds - 1 do
  for left = 1, 8 do
    for right = 1, 7 do
      if wins(left, right) then checksum = checksum + splits(2 * (left + right) + round, left + right) end
      if checksum >= 999983 then checksum = checksum - 999983 end
    end
  end
end
print(checksum)
