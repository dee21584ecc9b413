-- Works in any game: prints where every unit of a duel is, for spring_camera.py.
-- `print` reaches only the launcher's pipe. `Spring.Echo` would show it to a person who is playing.
function gadget:GetInfo()
  return {name = "Hairspring camera", desc = "Stills for a replay", layer = 4, enabled = true}
end

if not gadgetHandler:IsSyncedCode() or not Spring.GetModOptions().hairspring_film then
  return false
end

local STILL_FORMAT = 1
local STILL_FRAMES = 127
local HIDDEN, ON_RADAR, IN_SIGHT = 0, 1, 2
local AIMS_AT_UNIT = 1
local is_over = false

local function exposure(unit, enemy_alliance)
  local known = Spring.GetUnitLosState(unit, enemy_alliance)
  return known.los and IN_SIGHT or known.radar and ON_RADAR or HIDDEN
end

local function target(unit, def)
  for weapon = 1, #def.weapons do
    local kind, _, aimed_at = Spring.GetUnitWeaponTarget(unit, weapon)
    if kind == AIMS_AT_UNIT and Spring.GetUnitWeaponTestRange(unit, weapon, aimed_at) then
      return aimed_at
    end
  end
  return Spring.GetUnitIsBuilding(unit) or -1
end

local function describe(unit, team, enemy_alliance)
  local def = UnitDefs[Spring.GetUnitDefID(unit)]
  local x, _, z = Spring.GetUnitPosition(unit)
  local health, full_health, _, _, progress = Spring.GetUnitHealth(unit)
  return ("%d %d %d %d %d %d %d %d %s"):format(
    unit, team, x, z, math.ceil(100 * health / full_health), 100 * progress,
    exposure(unit, enemy_alliance), target(unit, def), def.name)
end

local function shoot()
  local parts = {"camera " .. STILL_FORMAT .. " " .. Spring.GetGameFrame()}
  for team = 0, 1 do
    for _, resource in ipairs({"metal", "energy"}) do
      local income = select(4, Spring.GetTeamResources(team, resource))
      parts[1] = parts[1] .. (" %.1f"):format(income)
    end
    local enemy_alliance = select(6, Spring.GetTeamInfo(1 - team))
    for _, unit in ipairs(Spring.GetTeamUnits(team)) do
      if not Spring.GetUnitIsDead(unit) then
        parts[#parts + 1] = describe(unit, team, enemy_alliance)
      end
    end
  end
  -- With its own line ends, so that it stands apart from whatever another thread is logging.
  print("\n" .. table.concat(parts, "\t") .. "\tcut\n")
end

function gadget:GameFrame(frame)
  if frame % STILL_FRAMES == 1 and not is_over then shoot() end
end

function gadget:GameOver()
  is_over = true
  shoot()
end
