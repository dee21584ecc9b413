return {
  {
    key = "policy", name = "Policy", desc = "How Hairspring chooses its strategy.",
    type = "list", def = "adaptive",
    items = {
      {key = "adaptive", name = "Adaptive", desc = "Reads the map, adapts as it scouts, and remembers you."},
      {key = "best-fixed", name = "Best fixed", desc = "The strongest unchanging strategy for the map."},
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
    desc = "How often the adaptive policy aims to win, against whoever it plays. No level cheats.",
    type = "list", def = "hard",
    items = {
      {key = "gentle", name = "Gentle", desc = "Aims to win one game in ten."},
      {key = "easy", name = "Easy", desc = "Aims to win one game in four."},
      {key = "even", name = "Even", desc = "Aims to win half its games."},
      {key = "tough", name = "Tough", desc = "Aims to win three games in four."},
      {key = "hard", name = "Hard", desc = "Plays to win."},
      {key = "draw", name = "Endless", desc = "Keeps the game level for as long as it can."},
    },
  },
  {
    key = "learn", name = "Learn afterwards", type = "bool", def = true,
    desc = "Practises a new game or map in the background, on one core, for a few minutes after you quit.",
  },
}
