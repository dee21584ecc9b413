-- Adds to the engine's own menus and resource bar: health bars, a quiet chat, and first hints.
local is_watched = Spring.IsReplay() or not Spring.GetModOptions().hairspring_quit
if not is_watched then return end

local CHAT_SECONDS, CHAT_LINES, HINT_FRAMES = 12, 6, 1200
local OPENING_VIEW_HEIGHT, LINE_HEIGHT, BAR_STROKES = 1300, 0.028, 12
local WHITE, DARK_GREY = "\255\255\255\255", "\255\50\50\50"
local HINTS = {
  "Select a builder, pick a building on the left, and click the ground. Shift queues.",
  "Extractors go on the pale patches. Add power, then a factory. Keep your commander alive.",
  "Right-click moves and attacks. The wheel zooms, Tab shows the map, Shift+Esc quits.",
}
local chat = {}

local function lay_out_menu()
  local width, height = Spring.GetViewGeometry()
  local icon = 0.072
  Spring.LoadCtrlPanelConfig(table.concat({
    "xIcons 4", "yIcons 8", "xPos 0.002", "yPos 0.14",
    "xIconSize " .. icon * height / width, "yIconSize " .. icon,
    "iconBorder 0.001", "frameBorder 0.001", "textBorder 0.002",
    "frameAlpha 0.6", "textureAlpha 1", "outlineFont 1", "useOptionLEDs 1",
    "prevPageSlot auto", "nextPageSlot auto", "deadIconSlot none",
    "xSelectionPos 0.005", "ySelectionPos 0.118",
  }, "\n"))
end

local function look_at_commander()
  local commander = Spring.GetTeamUnits(Spring.GetMyTeamID())[1]
  if not commander or Spring.GetSpectatingState() then return end
  local x, y, z = Spring.GetUnitPosition(commander)
  Spring.SelectUnitArray({commander})
  local above = OPENING_VIEW_HEIGHT
  Spring.SetCameraState({px = x, py = y, pz = z, height = above, dist = above}, 1)
  if Spring.GetMapDrawMode() ~= "los" then Spring.SendCommands("togglelos") end
end

-- At shares of the screen. Spring 106 draws nothing but text without a shader of our own.
local function write(text, x, y, scale, alignment)
  gl.Text(text, x, y, scale, "NSBo" .. alignment)
end

local function bar(share, red, green, blue)
  local lit = math.ceil(share * BAR_STROKES)
  local colour = string.char(255, red, green, blue)
  return colour .. ("l"):rep(lit) .. DARK_GREY .. ("l"):rep(BAR_STROKES - lit)
end

local function draw_health_bars(width, height)
  for _, unit in ipairs(Spring.GetVisibleUnits(-1, nil, false)) do
    local health, full, _, _, built = Spring.GetUnitHealth(unit)
    if health and health < full then
      local x, y, z = Spring.GetUnitViewPosition(unit)
      local left, up = Spring.WorldToScreenCoords(x, y + Spring.GetUnitHeight(unit) + 24, z)
      local share = math.max(health, 0) / full
      local text = built < 1 and bar(built, 110, 200, 255)
        or bar(share, share < 0.6 and 255 or 70, share > 0.3 and 240 or 50, 40)
      write(text, left / width, up / height, 0.5, "c")
    end
  end
end

function GameFrame(frame)
  if frame == 1 then look_at_commander() end
end

-- The engine's console is mostly its log, so only chat and changes of speed are shown.
function AddConsoleLine(line)
  local is_chat = line:find("^<") and not line:find(">: /say ") -- which is heard a moment later
  if is_chat or line:find("paused the game") or line:find("^Speed set") then
    table.insert(chat, {text = line, since = Spring.GetTimer()})
    if #chat > CHAT_LINES then table.remove(chat, 1) end
  end
end

function DrawScreen(width, height)
  draw_health_bars(width, height)
  for row, line in ipairs(chat) do
    if Spring.DiffTimers(Spring.GetTimer(), line.since) < CHAT_SECONDS then
      write(WHITE .. line.text, 0.27, 0.94 - LINE_HEIGHT * row, 0.75, "")
    end
  end
  if Spring.GetGameFrame() < HINT_FRAMES and not Spring.GetSpectatingState() then
    for row, hint in ipairs(HINTS) do
      write(WHITE .. hint, 0.6, LINE_HEIGHT * (#HINTS + 1 - row), 0.75, "c")
    end
  end
  gl.DrawBufferedText()
end

ViewResize = lay_out_menu

lay_out_menu()
Spring.SendCommands("console 0", "info 0")
-- Added together for ground that is unseen, in sight, on radar, jammed, and on radar again.
local RADAR = {0.04, 0.06, 0.04}
Spring.SetLosViewColors({0.3, 0.3, 0.32}, {0.2, 0.2, 0.18}, RADAR, {0.1, 0, 0}, RADAR)
