-- Serves every unit type. Nothing waits for an animation, so looks never change play.
local pieces = Spring.GetUnitPieceMap(unitID)
local head, rotor, muzzle = pieces.head, pieces.rotor, pieces.muzzle
local TURN_SPEED = math.rad(540)

local function face(heading)
  if head then Turn(head, y_axis, heading, TURN_SPEED) end
end

local function working(is_on)
  if UnitDefs[unitDefID].isFactory then SetUnitValue(COB.INBUILDSTANCE, is_on) end
  if rotor then Spin(rotor, y_axis, math.rad(90) * is_on) end
end

-- Left alone, the engine's planes cruise this much faster than their stated speed.
local PLANE_OVERSPEED = 1.067

function script.Create()
  local def = UnitDefs[unitDefID]
  if def.isStrafingAirUnit then
    Spring.MoveCtrl.SetAirMoveTypeData(unitID, "maxSpeed", def.speed / PLANE_OVERSPEED)
  end
end

function script.Activate() working(1) end
function script.Deactivate() working(0) end
function script.QueryWeapon() return muzzle end
function script.AimFromWeapon() return muzzle end
function script.QueryNanoPiece() return muzzle end
function script.QueryBuildInfo() return pieces.body end

function script.AimWeapon(_, heading)
  face(heading)
  return true
end

if not UnitDefs[unitDefID].isFactory then
  function script.StartBuilding(heading)
    face(heading)
    SetUnitValue(COB.INBUILDSTANCE, 1)
  end

  function script.StopBuilding()
    face(0)
    SetUnitValue(COB.INBUILDSTANCE, 0)
  end
end

function script.Killed()
  Explode(pieces.body, SFX.SHATTER)
  return 0
end
