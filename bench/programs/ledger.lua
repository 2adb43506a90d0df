-- Twin of ledger.lox.

local rounds = 360

local older, newer = 271828, 314159
local function random()
  local next = older + newer
  if next >= 999983 then next = next - 999983 end
  older, newer = newer, next
  return next
end

local Account = {}
Account.__index = Account

function Account.new(next) return setmetatable({ balance = 0, latest = false, next = next }, Account) end

function Account:record(transfer, change)
  self.balance = self.balance + change
  self.latest = { transfer = transfer, balance = self.balance, earlier = self.latest }
end

function Account:pay(payee, amount, day)
  local transfer = { day = day, amount = amount, payer = self, payee = payee }
  self:record(transfer, -amount)
  payee:record(transfer, amount)
end

function Account:overdrawnPayments(since)
  local count, entry = 0, self.latest
  while entry and entry.transfer.day >= since do
    if entry.balance < 0 and entry.transfer.payer == self then count = count + 1 end
    entry = entry.earlier
  end
  return count
end

local function trade(accounts, day)
  local payer, payee = accounts, accounts
  while payer do
    for _ = random(), 1, -250000 do payee = payee.next or accounts end
    payer:pay(payee, random(), day)
    payer = payer.next
  end
end

local function audit(accounts, since)
  local count, account = 0, accounts
  while account do
    count = count + account:overdrawnPayments(since)
    account = account.next
  end
  return count
end

local accounts = false
for _ = 1, 1000 do accounts = Account.new(accounts) end
local checksum = 0
for day = 0, rounds - 1 do
  trade(accounts, day)
  checksum = checksum + audit(accounts, day - 2)
end
print(checksum + audit(accounts, 0))
