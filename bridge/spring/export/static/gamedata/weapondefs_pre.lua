-- What a unit without a weapon of its own for the purpose dies with: a flash that hurts nobody.
WeaponDefs.noweapon = {
  weapontype = "Cannon",
  damage = {default = 0.0001},
  areaofeffect = 0,
  impactonly = true,
  impulsefactor = 0,
  cratermult = 0,
}
