return {
  {
    key = "policy", name = "Policy", desc = "How Hairspring chooses its strategy.",
    type = "list", def = "cbr",
    items = {
      {key = "cbr", name = "Case-based", desc = "Adapts at each phase, from similar past games."},
      {key = "cbr-om", name = "Case-based, with models", desc = "Also classifies its opponent."},
      {key = "map", name = "Map-adaptive", desc = "Reads the map, and follows a plan for it."},
      {key = "default", name = "Default", desc = "A balanced strategy, unchanging."},
      {key = "random", name = "Random", desc = "A different strategy in each game."},
      {key = "rush", name = "Rush", desc = "Attacks early, in small groups."},
      {key = "boom", name = "Boom", desc = "Builds its economy first."},
      {key = "turtle", name = "Turtle", desc = "Stays behind towers."},
      {key = "air", name = "Air", desc = "Favours aircraft."},
      {key = "artillery", name = "Artillery", desc = "Favours range."},
    },
  },
  {
    key = "difficulty", name = "Difficulty",
    desc = "The outcome that the case-based policy steers for. No level cheats.",
    type = "list", def = "hard",
    items = {
      {key = "easy", name = "Easy", desc = "Chooses strategies that left it behind."},
      {key = "even", name = "Even", desc = "Chooses strategies that kept games level."},
      {key = "hard", name = "Hard", desc = "Plays to win."},
    },
  },
}
