function gadget:GetInfo()
  return {name = "Start", desc = "Gives each team its commander and stores", layer = 1, enabled = true}
end

if not gadgetHandler:IsSyncedCode() then return end

local CHOSEN_IN_GAME = 2
local SEARCH_STEP_ELMOS, SEARCH_RINGS = 64, 32
local ruleset = VFS.Include("gamedata/ruleset.lua")
local chosen = {}

local function commander_of(team)
  local side = select(5, Spring.GetTeamInfo(team))
  return UnitDefNames[Spring.GetSideData(side) or Spring.GetSideData()[1].startUnit]
end

-- The nearest place in the box where a commander can stand.
local function firm_ground(commander, x, z, left, top, right, bottom)
  for ring = 0, SEARCH_RINGS do
    for step = 0, 6 * ring do
      local angle = 2 * math.pi * step / (6 * ring + 1)
      local near_x = x + ring * SEARCH_STEP_ELMOS * math.cos(angle)
      local near_z = z + ring * SEARCH_STEP_ELMOS * math.sin(angle)
      local is_inside = near_x >= left and near_x <= right and near_z >= top and near_z <= bottom
      if is_inside and Spring.TestMoveOrder(commander.id, near_x, 0, near_z) then
        return near_x, near_z
      end
    end
  end
  return x, z
end

-- For a team that chose nothing, as most AIs do: one of the map's starts in its box if any is
-- free, or else its own share of the box. The engine would heap allies in the middle.
local function start_in_box(team, commander)
  local alliance = select(6, Spring.GetTeamInfo(team))
  local left, top, right, bottom = Spring.GetAllyTeamStartBox(alliance)
  for _, start in ipairs(Spring.GetMapStartPositions()) do
    local x, z = start[1], start[3]
    local is_free = x >= left and x <= right and z >= top and z <= bottom
    for _, taken in pairs(chosen) do
      is_free = is_free and math.diag(x - taken[1], z - taken[2]) > 4 * SEARCH_STEP_ELMOS
    end
    if is_free then return x, z end
  end
  local allies, share = Spring.GetTeamList(alliance), 0.5
  for place, ally in ipairs(allies) do
    if ally == team then share = (place - 0.5) / #allies end
  end
  local is_wide = right - left > bottom - top
  local x = left + (right - left) * (is_wide and share or 0.5)
  local z = top + (bottom - top) * (is_wide and 0.5 or share)
  return firm_ground(commander, x, z, left, top, right, bottom)
end

function gadget:Initialize()
  Spring.SetGameRulesParam("ruleset_name", ruleset.name)
  Spring.SetGameRulesParam("ruleset_hash", ruleset.hash)
  Spring.SetGameRulesParam("start_metal", ruleset.metal)
  Spring.SetGameRulesParam("start_energy", ruleset.energy)
end

-- Teams that choose nothing pass through here too, with no place or in the corner of their box.
function gadget:AllowStartPosition(_, team, _, x, _, z, picked_x, _, picked_z)
  if picked_x > 0 or picked_z > 0 then chosen[team] = {x, z} end
  return true
end

-- Keeps the unit type of decoy.py out of people's menus.
function gadget:UnitCreated(unit)
  local entry = Spring.FindUnitCmdDesc(unit, -UnitDefNames.hairspring_decoy.id)
  if entry then Spring.RemoveUnitCmdDesc(unit, entry) end
end

function gadget:GameStart()
  for _, team in ipairs(Spring.GetTeamList()) do
    if team ~= Spring.GetGaiaTeamID() then
      local commander = commander_of(team)
      local x, _, z = Spring.GetTeamStartPosition(team)
      if Game.startPosType == CHOSEN_IN_GAME then
        chosen[team] = chosen[team] or {start_in_box(team, commander)}
        x, z = unpack(chosen[team])
      end
      Spring.SetTeamResource(team, "ms", ruleset.metal)
      Spring.SetTeamResource(team, "es", ruleset.energy)
      Spring.CreateUnit(commander.id, x, Spring.GetGroundHeight(x, z), z, 0, team)
      Spring.SetTeamResource(team, "m", ruleset.metal)
      Spring.SetTeamResource(team, "e", ruleset.energy)
    end
  end
end
