return {
  {
    key = "endcondition",
    name = "End condition",
    desc = "What an alliance must lose to be defeated",
    type = "list",
    def = "commander",
    items = {
      {key = "commander", name = "All its commanders", desc = ""},
      {key = "annihilation", name = "All its units", desc = ""},
    },
  },
  {
    key = "timelimit",
    name = "Time limit",
    desc = "Game seconds until the match is a draw; 0 for no limit",
    type = "number",
    def = 0,
    min = 0,
    max = 36000,
    step = 60,
  },
  {
    key = "maxunits",
    name = "Unit limit",
    desc = "For each team",
    type = "number",
    def = 500,
    min = 10,
    max = 2000,
    step = 10,
  },
}
