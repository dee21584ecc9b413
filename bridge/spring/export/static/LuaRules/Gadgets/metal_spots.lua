function gadget:GetInfo()
  return {name = "Metal spots", desc = "Lays the metal that a map only lists", enabled = true}
end

local LAYOUT = "mapconfig/map_metal_layout.lua"
if not gadgetHandler:IsSyncedCode() or not VFS.FileExists(LAYOUT) then return end

-- A layout states what a spot pays to an extractor of this depth.
local BASIC_DEPTH = 0.001
local CELL_ELMOS, SPOT_RADIUS_CELLS = 16, 2.5

local function has_metal()
  local columns, rows = Spring.GetMetalMapSize()
  for x = 0, columns - 1 do
    for z = 0, rows - 1 do
      if Spring.GetMetalAmount(x, z) > 0 then return true end
    end
  end
end

function gadget:Initialize()
  if has_metal() then return end
  local radius = math.min(SPOT_RADIUS_CELLS, math.max(Game.extractorRadius / CELL_ELMOS, 1))
  local cells = {}
  for x = -2, 2 do
    for z = -2, 2 do
      if math.diag(x, z) < radius then table.insert(cells, {x = x, z = z}) end
    end
  end
  for _, spot in pairs(VFS.Include(LAYOUT).spots or {}) do
    local x, z = math.floor(spot.x / CELL_ELMOS), math.floor(spot.z / CELL_ELMOS)
    for _, cell in ipairs(cells) do
      Spring.SetMetalAmount(x + cell.x, z + cell.z, (spot.metal or 2) / BASIC_DEPTH / #cells)
    end
  end
end
