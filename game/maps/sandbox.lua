-- Runs one of a map's files with what the engine's parser offers, and nothing that reaches outside.
local files, entry, game, max_steps, out_of_steps = ...
local compile, set_hook = loadstring, debug.sethook

for _, name in ipairs({"os", "io", "package", "require", "module", "debug", "python", "dofile",
                       "loadfile", "load", "newproxy", "coroutine"}) do
  _G[name] = nil
end
string.dump = nil

local function ignore() end
local function key(path) return (path:lower():gsub("\\", "/"):gsub("^%./", "")) end

print = ignore

-- Compiled Lua can break out of the interpreter, so only source is accepted.
function loadstring(source, name)
  if source:byte(1) == 27 then return nil, "compiled Lua is not accepted" end
  return compile((source:gsub("^\239\187\191", "")), name)
end

Game = game
LOG = {DEBUG = 20, INFO = 30, NOTICE = 35, WARNING = 40, ERROR = 50, FATAL = 60}
Spring = {Echo = ignore, Log = ignore}
function Spring.GetMapOptions() return {} end
function Spring.GetModOptions() return {} end

VFS = {}
function VFS.LoadFile(path) return files[key(path)] end
function VFS.FileExists(path) return files[key(path)] ~= nil end

function VFS.Include(path, environment)
  local source = files[key(path)] or error("the map has no file " .. path, 2)
  local chunk, problem = loadstring(source, "@" .. path)
  if not chunk then error(problem, 0) end
  if environment then setfenv(chunk, environment) end
  local results = {chunk()} -- not a tail call, so a file that includes itself soon overflows
  return unpack(results)
end

function VFS.DirList(folder, glob)
  local prefix = key(folder):gsub("([^/])$", "%1/")
  local pattern = (glob or "*"):lower():gsub("%p", "%%%0"):gsub("%%%*", ".*"):gsub("%%%?", ".")
  local found = {}
  for path in pairs(files) do
    local name = path:sub(#prefix + 1)
    if path:sub(1, #prefix) == prefix and not name:find("/") and name:find("^" .. pattern .. "$") then
      found[#found + 1] = path
    end
  end
  table.sort(found)
  return found
end

set_hook(function() out_of_steps() end, "", max_steps)
local succeeded, result = pcall(VFS.Include, entry)
return succeeded, result
