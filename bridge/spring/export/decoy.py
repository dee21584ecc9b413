"""A floating power plant that nobody can build, for AAI's sake.

When AAI's commander finds no room on land for a power plant, AAI asks the engine about one at
sea without checking that the game has any, and the engine crashes.
"""

from hairspring.bridge.spring.export.lua import Value

NAME = "hairspring_decoy"
DEFINITION: dict[str, Value] = {
    "name": "Decoy",
    "objectname": "0.s3o",
    "script": "unit.lua",
    "category": "GROUND",
    "unitrestricted": 0,
    "yardmap": "o",
    "floater": True,
    "minwaterdepth": 10_000,
    # More than AAI's least for a power plant, and too dear for KAIK to take it for one.
    "energymake": 19,
    "buildcostmetal": 1000,
    "buildtime": 1000,
    "maxdamage": 100,
}
