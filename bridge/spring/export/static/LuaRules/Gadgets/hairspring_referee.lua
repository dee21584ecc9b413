-- Works in any game: keeps the time limit, and tells AIs what the engine does not.
-- In a match that Hairspring launched, it also writes the score to the log, for referee.py.
function gadget:GetInfo()
  return {name = "Hairspring referee", desc = "Time limit and result", layer = 3, enabled = true}
end

local options = Spring.GetModOptions()

if not gadgetHandler:IsSyncedCode() then
  -- A moment after the end, so that AIs hear of it and the demo holds the result.
  local LINGER_FRAMES = 90
  local last_frame

  function gadget:GameOver() last_frame = Spring.GetGameFrame() + LINGER_FRAMES end

  function gadget:Update()
    if last_frame and options.hairspring_quit and not Spring.IsReplay() then
      if Spring.GetGameFrame() >= last_frame then Spring.SendCommands("quitforce") end
    end
  end

  return
end

local REPORT_FORMAT = 1
local FRAMES_PER_SECOND, HEARTBEAT_FRAMES = 30, 300
local EVEN_SHARE = 0.4
-- In a lobby's match of someone else's game, an option of this name is that game's own.
local is_ours = options.hairspring_report or VFS.FileExists("ruleset.json")
local frame_limit = (is_ours and tonumber(options.timelimit) or 0) * FRAMES_PER_SECOND
local energy_per_metal = tonumber(options.hairspring_energy_per_metal) or 1
local gaia = Spring.GetGaiaTeamID()

local starts, tallies, living, value_of_alliance = {}, {}, {}, {}
local living_count, total_value, peak_units, unit_seconds, even_seconds = 0, 0, 0, 0, 0
local ended_by = "kill"

-- `print` stays off a person's screen, but reaches the launcher only when the engine next logs.
local function report(...)
  if not options.hairspring_report then return end
  local line = "referee " .. REPORT_FORMAT .. " " .. table.concat({...}, " ")
  if options.hairspring_quiet then print("\n" .. line .. "\n") else Spring.Echo(line) end
end

local function alliance_of(team) return (select(6, Spring.GetTeamInfo(team))) end

local function tally(team, def)
  tallies[team] = tallies[team] or {}
  tallies[team][def] = tallies[team][def] or {built = 0, lost = 0, damage = 0}
  return tallies[team][def]
end

local function count(entry, sign)
  local before = value_of_alliance[entry.alliance] or 0
  value_of_alliance[entry.alliance] = before + sign * entry.value
  total_value, living_count = total_value + sign * entry.value, living_count + sign
  peak_units = math.max(peak_units, living_count)
end

function gadget:Initialize()
  if options.hairspring_seed then math.randomseed(tonumber(options.hairspring_seed)) end
  local map_starts = options.hairspring_starts and {} or Spring.GetMapStartPositions()
  for x, z in (options.hairspring_starts or ""):gmatch("(%d+),(%d+)") do
    table.insert(map_starts, {tonumber(x), 0, tonumber(z)})
  end
  Spring.SetGameRulesParam("start_count", #map_starts)
  for number, start in ipairs(map_starts) do
    Spring.SetGameRulesParam("start_x" .. number, start[1])
    Spring.SetGameRulesParam("start_z" .. number, start[3])
  end
end

function gadget:UnitFinished(unit, def, team)
  if team == gaia or living[unit] then return end
  local value = UnitDefs[def].metalCost + UnitDefs[def].energyCost / energy_per_metal
  living[unit] = {alliance = alliance_of(team), value = math.floor(value)}
  count(living[unit], 1)
  if Spring.GetGameFrame() > 0 then
    tally(team, def).built = tally(team, def).built + 1
  else
    starts[team] = starts[team] or {Spring.GetUnitPosition(unit)}
  end
end

function gadget:UnitDestroyed(unit, def, team)
  if not living[unit] then return end
  count(living[unit], -1)
  living[unit] = nil
  tally(team, def).lost = tally(team, def).lost + 1
end

function gadget:UnitDamaged(unit, _, team, damage, paralyses, _, _, _, by_def, by_team)
  if by_def and damage > 0 and not paralyses and not Spring.AreTeamsAllied(team, by_team) then
    local overkill = math.max(0, -Spring.GetUnitHealth(unit))
    tally(by_team, by_def).damage = tally(by_team, by_def).damage + math.max(0, damage - overkill)
  end
end

function gadget:GameFrame(frame)
  if frame % HEARTBEAT_FRAMES == 0 then report("frame", frame) end
  if Spring.IsGameOver() then return end
  -- By the second, since Lua's numbers here count exactly only to 16 million.
  if frame % FRAMES_PER_SECOND == FRAMES_PER_SECOND - 1 then
    local share = (value_of_alliance[alliance_of(0)] or 0) / math.max(total_value, 1)
    if share >= EVEN_SHARE and share <= 1 - EVEN_SHARE then even_seconds = even_seconds + 1 end
    unit_seconds = unit_seconds + living_count
  end
  if frame_limit > 0 and frame >= frame_limit then
    ended_by = "time"
    Spring.GameOver({})
  end
end

function gadget:GameOver(winners)
  local winner = #winners == 1 and winners[1] or -1
  Spring.SetGameRulesParam("winning_alliance", winner)
  Spring.SetGameRulesParam("game_over", 1)
  for team, start in pairs(starts) do report("start", team, start[1], start[3]) end
  for team, by_type in pairs(tallies) do
    for def, each in pairs(by_type) do
      local name = UnitDefs[def].name:gsub("[^%w_]", function(letter)
        return ("%%%02X"):format(letter:byte())
      end)
      report("tally", team, name, each.built, each.lost, math.floor(each.damage))
    end
  end
  report("end", ended_by, Spring.GetGameFrame(), winner, even_seconds, peak_units, unit_seconds)
  if options.hairspring_quiet then Spring.Echo("The game is over.") end -- sends what was printed
end
