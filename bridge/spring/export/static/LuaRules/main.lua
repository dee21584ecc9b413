VFS.Include("LuaGadgets/gadgets.lua")
