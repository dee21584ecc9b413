-- Turns off the engine's rules that a ruleset does not have. Abandoned buildings still decay:
-- AAI can wait for ever on one that does not.
return {
  system = {pathFinderRawDistMult = 100000},
  experience = {experienceMult = 0},
  flankingBonus = {defaultMode = 0},
  movement = {allowAircraftToHitGround = false},
  reclaim = {allowEnemies = false},
  sensors = {
    requireSonarUnderWater = false,
    los = {losMipLevel = 2, airMipLevel = 2, radarMipLevel = 3},
  },
}
