-- Puts each unit type through its paces on a flat map, one scene at a time, and logs what it does.
function gadget:GetInfo() return {name = "Proving ground", layer = 9, enabled = true} end
if not gadgetHandler:IsSyncedCode() then return end

local MIDDLE, US, THEM = 3072, 0, 1
local on_stage, hits = {}, {}

local function log(...) Spring.Echo("measured " .. table.concat({...}, " ")) end
local function wait(seconds) for _ = 1, seconds * 30 do coroutine.yield() end end

local function place(name, team, east, south)
  local unit = Spring.CreateUnit(name, MIDDLE + (east or 0), 50, MIDDLE + (south or 0), "east", team)
  on_stage[#on_stage + 1] = unit
  return unit
end

local function hover(unit)
  local x, y, z = Spring.GetUnitPosition(unit)
  Spring.MoveCtrl.Enable(unit)
  Spring.MoveCtrl.SetPosition(unit, x, y + 140, z)
  return unit
end

local function clear()
  for _, unit in ipairs(on_stage) do
    if Spring.ValidUnitID(unit) then Spring.DestroyUnit(unit, false, true) end
  end
  wait(4)
  on_stage, hits = {}, {}
end

function gadget:UnitDamaged(unit, _, _, damage)
  hits[unit] = hits[unit] or {}
  local frame, last = Spring.GetGameFrame(), hits[unit][#hits[unit]]
  if last and frame - last.frame < 5 then -- a beam lasts a few frames
    last.damage = last.damage + damage
  else
    table.insert(hits[unit], {frame = frame, damage = damage})
  end
end

local function log_hits(scene, name, unit)
  local all = hits[unit] or {}
  local most = 0
  for _, hit in ipairs(all) do most = math.max(most, hit.damage) end
  local period = #all > 1 and (all[#all].frame - all[1].frame) / (#all - 1) / 30 or 0
  log(scene, name, #all, most, period)
end

local function run(def)
  local unit = place(def.name, US, -2500)
  Spring.GiveOrderToUnit(unit, CMD.MOVE, {MIDDLE + 2900, 50, MIDDLE}, 0)
  wait(def.canFly and 10 or 2)
  local before = Spring.GetUnitPosition(unit)
  local seconds = math.floor(2000 / def.speed)
  wait(seconds)
  log("speed", def.name, (Spring.GetUnitPosition(unit) - before) / seconds)
  clear()
end

local function shoot(def, weapon, target_name)
  local function aim_at(scene, share_of_range, seconds)
    local shooter = place(def.name, US, def.canFly and -1200 or 0)
    local target = place(target_name, THEM, share_of_range * weapon.range)
    if target_name == "balloon" then hover(target) end
    if def.canFly then
      Spring.GiveOrderToUnit(shooter, CMD.ATTACK, {target}, 0)
    else
      Spring.GiveOrderToUnit(shooter, CMD.MOVE_STATE, {0}, 0)
    end
    wait(seconds)
    log_hits(scene .. "_" .. target_name, def.name, target)
    clear()
  end
  aim_at("within", 0.97, def.canFly and 70 or 4 * weapon.reload + 4)
  if not def.canFly then aim_at("beyond", 1.04, 6) end
end

local function blast(def, weapon)
  local radius = weapon.damageAreaOfEffect
  local shooter = place(def.name, US, -0.8 * weapon.range)
  local near, far = place("post", THEM, 0, 16 + 0.5 * radius), place("post", THEM, 0, -24 - 1.1 * radius)
  Spring.GiveOrderToUnit(shooter, CMD.FIRE_STATE, {0}, 0)
  Spring.GiveOrderToUnit(shooter, CMD.ATTACK, {MIDDLE, 50, MIDDLE}, 0)
  wait(6)
  log_hits("half_radius", def.name, near)
  log_hits("past_radius", def.name, far)
  clear()
end

local function stand(def)
  local function store(resource) return (select(2, Spring.GetTeamResources(US, resource))) end
  local metal_store, energy_store = store("metal"), store("energy")
  Spring.SetTeamResource(US, "e", energy_store)
  local unit = place(def.name, US)
  wait(3)
  local metal, _, energy, upkeep = Spring.GetUnitResources(unit)
  log("yield", def.name, metal, energy, upkeep, store("metal") - metal_store, store("energy") - energy_store)
  local bystander = place("post", US, 8 * def.xsize)
  Spring.DestroyUnit(unit)
  wait(2)
  log("death", def.name, #(hits[bystander] or {}), #Spring.GetAllFeatures())
  clear()
end

local function sense(def)
  local function detects(what, distance)
    local post = place("post", THEM, distance)
    wait(2)
    return Spring.GetUnitLosState(post, US)[what] and 1 or 0
  end
  if def.radarRadius > 0 and def.name ~= "mast" then
    place(def.name, US)
    log("sight", def.name, detects("los", 0.9 * def.losRadius), detects("los", 1.1 * def.losRadius))
    log("radar", def.name, detects("radar", 0.9 * def.radarRadius), detects("radar", 1.1 * def.radarRadius))
  elseif def.jammerRadius > 0 then
    place("mast", US, 0, 600)
    place(def.name, THEM)
    log("jammer", def.name, detects("radar", 0.8 * def.jammerRadius), detects("radar", 1.2 * def.jammerRadius))
  end
  clear()
end

local function build(def)
  local product = UnitDefs[def.buildOptions[1]]
  local builder = place(def.name, US)
  local site = def.isFactory and {} or {MIDDLE + 128, 50, MIDDLE, 0}
  Spring.GiveOrderToUnit(builder, -product.id, site, 0)
  local began, unit
  while not unit or select(5, Spring.GetUnitHealth(unit)) < 1 do
    Spring.SetTeamResource(US, "m", 1e9)
    Spring.SetTeamResource(US, "e", 1e9)
    unit = unit or Spring.GetUnitIsBuilding(builder)
    began = began or unit and Spring.GetGameFrame()
    coroutine.yield()
  end
  on_stage[#on_stage + 1] = unit
  log("build", def.name .. "/" .. product.name, (Spring.GetGameFrame() - began) / 30)
  clear()
end

local scenes = coroutine.wrap(function()
  for _, def in ipairs(UnitDefs) do sense(def) end
  Spring.SetGlobalLos(US, true)
  for _, def in ipairs(UnitDefs) do
    if def.speed > 0 then run(def) elseif def.maxThisUnit > 0 then stand(def) end
    if #def.buildOptions > 0 then build(def) end
    if #def.weapons == 1 then
      local weapon = WeaponDefs[def.weapons[1].weaponDef]
      shoot(def, weapon, "post")
      shoot(def, weapon, "balloon")
      if weapon.damageAreaOfEffect > 30 and not def.canFly then blast(def, weapon) end
    end
  end
  Spring.GameOver({})
  while true do coroutine.yield() end
end)

function gadget:GameFrame() scenes() end
