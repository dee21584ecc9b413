-- Turns off the engine's rules that a ruleset does not have.
return {
  system = {pathFinderRawDistMult = 100000},
  experience = {experienceMult = 0},
  flankingBonus = {defaultMode = 0},
  construction = {constructionDecay = false},
  movement = {allowAircraftToHitGround = false},
  reclaim = {allowEnemies = false},
  sensors = {
    requireSonarUnderWater = false,
    los = {losMipLevel = 2, airMipLevel = 2, radarMipLevel = 3},
  },
}
