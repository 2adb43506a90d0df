-- Twin of epidemic.lox.

local rounds = 2000

local function stepsOverCapacity(contact, recovery, waning)
  local susceptible, infected = 0.999, 0.001
  local step = 0.05
  local half = step / 2
  local overloaded = 0
  for _ = 1, 8000 do
    local caught = contact * susceptible * infected
    local midSusceptible = susceptible + half * (waning * (1 - susceptible - infected) - caught)
    local midInfected = infected + half * (caught - recovery * infected)
    caught = contact * midSusceptible * midInfected
    susceptible = susceptible + step * (waning * (1 - midSusceptible - midInfected) - caught)
    infected = infected + step * (caught - recovery * midInfected)
    if infected > 0.15 then overloaded = overloaded + 1 end
  end
  return overloaded
end

local checksum = 0
for round = 0, rounds - 1 do
  checksum = checksum + stepsOverCapacity(0.15 + 0.5 * round / rounds, 0.1, 0.005)
  if checksum >= 999983 then checksum = checksum - 999983 end
end
print(checksum)
