return include("LuaGadgets/Gadgets/unit_script.lua")
