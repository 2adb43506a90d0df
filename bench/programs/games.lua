-- Twin of games.lox.

local largestPile = 9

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
for left = 1, largestPile do
  for right = 1, largestPile do
    if wins(left, right) then checksum = checksum + splits(3 * (left + right) + 12, left + right) end
    while checksum >= 999983 do checksum = checksum - 999983 end
  end
end
print(checksum)
