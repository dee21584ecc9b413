function gadget:GetInfo()
  return {name = "Defeat", desc = "Ends the match when one alliance is left", layer = 2, enabled = true}
end

if not gadgetHandler:IsSyncedCode() then return end

local CHECK_FRAMES = 8
local needs_commander = Spring.GetModOptions().endcondition ~= "annihilation"
local gaia_alliance = select(6, Spring.GetTeamInfo(Spring.GetGaiaTeamID()))

local commanders = {}
for id, def in pairs(UnitDefs) do
  if def.customParams.commander then commanders[#commanders + 1] = id end
end

local function is_dead(team) return (select(3, Spring.GetTeamInfo(team))) end

-- The engine leaves a team alive, but leaderless, when its last player resigns.
local function has_left(team) return is_dead(team) or select(2, Spring.GetTeamInfo(team)) < 0 end

local function is_standing(alliance)
  for _, team in ipairs(Spring.GetTeamList(alliance)) do
    local vital = needs_commander and Spring.GetTeamUnitsByDefs(team, commanders)
      or Spring.GetTeamUnits(team)
    for _, unit in ipairs(has_left(team) and {} or vital) do
      if not Spring.GetUnitIsDead(unit) then return true end
    end
  end
  return false
end

local function remove(alliance)
  for _, team in ipairs(Spring.GetTeamList(alliance)) do
    for _, unit in ipairs(Spring.GetTeamUnits(team)) do Spring.DestroyUnit(unit) end
    if not is_dead(team) then Spring.KillTeam(team) end
  end
end

function gadget:GameFrame(frame)
  if frame % CHECK_FRAMES ~= CHECK_FRAMES - 1 or Spring.IsGameOver() then return end
  local standing, fallen = {}, {}
  for _, alliance in ipairs(Spring.GetAllyTeamList()) do
    if alliance ~= gaia_alliance and #Spring.GetTeamList(alliance) > 0 then
      table.insert(is_standing(alliance) and standing or fallen, alliance)
    end
  end
  if #fallen > 0 and #standing < 2 then return Spring.GameOver(standing) end
  for _, alliance in ipairs(fallen) do remove(alliance) end
end
