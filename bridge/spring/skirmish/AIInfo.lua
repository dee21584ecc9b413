return {
  {key = "shortName", value = "Hairspring"},
  {key = "version", value = "0.1"},
  {key = "name", value = "Hairspring"},
  {key = "description", value = "Adapts its strategy to the game so far. It sees only what its side sees."},
  -- It needs nothing saved: in a loaded game it starts afresh from what it can see.
  {key = "loadSupported", value = "no"},
  {key = "interfaceShortName", value = "C"},
  {key = "interfaceVersion", value = "0.1"},
}
