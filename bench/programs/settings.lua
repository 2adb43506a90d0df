-- Twin of settings.lox.

local rounds = 100

local byte, sub = string.byte, string.sub

local seed = 2024
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function writeSettings(count)
  local names = { "width", "timeout", "retries", "colour", "path", "verbose", "cache_size", "owner" }
  local lines = {}
  for i = 1, count do
    local name = names[random(8) + 1]
    local form = random(4)
    if form == 0 then lines[i] = name .. " = " .. random(100000)
    elseif form == 1 then lines[i] = name .. " = '" .. names[random(8) + 1] .. " of the " .. name .. "'"
    elseif form == 2 then lines[i] = name .. " = [" .. random(100) .. ", " .. random(100) .. ", true]"
    else lines[i] = "; the " .. name .. " is left as it was" end
  end
  return table.concat(lines, "\n") .. "\n"
end

local SPACE, NEWLINE, SEMICOLON, QUOTE = byte(" \n;'", 1, 4)
local function isDigit(code) return code >= 48 and code <= 57 end
local function isLetter(code) return code >= 97 and code <= 122 or code == 95 end

local Scanner = {}
Scanner.__index = Scanner
function Scanner.new(text) return setmetatable({ text = text, at = 1 }, Scanner) end
function Scanner:skipWhile(test)
  while test(byte(self.text, self.at)) do self.at = self.at + 1 end
end
function Scanner:skipPast(last)
  while byte(self.text, self.at) ~= last do self.at = self.at + 1 end
  self.at = self.at + 1
end
function Scanner:token(kind, start) return { kind = kind, text = sub(self.text, start, self.at - 1) } end
function Scanner:scan()
  while self.at <= #self.text do
    local start = self.at
    local first = byte(self.text, start)
    self.at = start + 1
    if first ~= SPACE and first ~= NEWLINE then
      if first == SEMICOLON then
        self:skipPast(NEWLINE)
      elseif first == QUOTE then
        self:skipPast(QUOTE)
        return self:token("text", start)
      elseif isDigit(first) then
        self:skipWhile(isDigit)
        return self:token("number", start)
      elseif isLetter(first) then
        self:skipWhile(isLetter)
        return self:token("name", start)
      else
        return self:token("mark", start)
      end
    end
  end
  return nil
end

local function digest(text)
  local total = 0
  for token in Scanner.scan, Scanner.new(text) do
    if token.kind == "number" then total = total + tonumber(token.text)
    elseif token.text == "true" then total = total + 1
    else total = total + #token.text end
  end
  return total
end

local text = writeSettings(5000)
local checksum = 0
for _ = 1, rounds do checksum = (checksum + digest(text)) % 999983 end
print(checksum)
