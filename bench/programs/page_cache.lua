-- Twin of page_cache.lox.

local rounds = 2000000

local seed = 2024
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local Page = {}
Page.__index = Page
function Page.new(address)
  local self = setmetatable({ address = address, uses = 0, newer = false, older = false }, Page)
  self.newer, self.older = self, self
  return self
end
function Page:unlink()
  self.newer.older = self.older
  self.older.newer = self.newer
end
function Page:linkAfter(head)
  self.older = head.older
  self.newer = head
  head.older.newer = self
  head.older = self
end

local Cache = {}
Cache.__index = Cache
function Cache.new(capacity) return setmetatable({ free = capacity, pages = {}, head = Page.new(-1) }, Cache) end
function Cache:evict()
  local oldest = self.head.newer
  oldest:unlink()
  self.pages[oldest.address] = nil
end
function Cache:fetch(address)
  local page = self.pages[address]
  if page then
    page:unlink()
  else
    if self.free == 0 then self:evict() else self.free = self.free - 1 end
    page = Page.new(address)
    self.pages[address] = page
  end
  page:linkAfter(self.head)
  page.uses = page.uses + 1
  return page
end

local function replay(requests)
  local cache = Cache.new(3000)
  local checksum = 0
  for _ = 1, requests do
    checksum = checksum + cache:fetch(random(1 + random(10000)) * 4096).uses
  end
  return checksum
end

print(replay(rounds))
