/* What the shim uses of Spring's AI interface. The engine exports every callback by name, so
 * neither its headers nor the layout of its callback table are needed. No cheat is declared. */
#pragma once

#include <stdbool.h>

#define ENGINE(name) skirmishAiCallback_##name

enum { METAL, ENERGY };
enum { SQUARE_ELMOS = 8 };
enum { EVENT_RELEASE = 2, EVENT_UPDATE = 3, EVENT_ENEMY_DESTROYED = 18 };

enum {
    COMMAND_TEXT = 6,
    COMMAND_BUILD = 35,
    COMMAND_STOP = 36,
    COMMAND_MOVE = 42,
    COMMAND_FIGHT = 44,
    COMMAND_ATTACK = 45,
    COMMAND_GUARD = 47,
    COMMAND_REPAIR = 51,
    COMMAND_SWITCH = 62,
    COMMAND_RECLAIM = 63,
    COMMAND_RECLAIM_AREA = 64,
    COMMAND_DGUN = 67,
};

#define UNIT_COMMAND int unit; int group; short options; int timeout
typedef struct { UNIT_COMMAND; } PlainCommand;
typedef struct { UNIT_COMMAND; float *position; } PlaceCommand;
typedef struct { UNIT_COMMAND; float *position; float radius; } AreaCommand;
typedef struct { UNIT_COMMAND; int target; } TargetCommand;
typedef struct { UNIT_COMMAND; bool on; } SwitchCommand;
typedef struct { UNIT_COMMAND; int def; float *position; int facing; } BuildCommand;
typedef struct { const char *text; int zone; } TextCommand;

int ENGINE(Engine_handleCommand)(int ai, int to, int id, int topic, void *command);

const char *ENGINE(DataDirs_getConfigDir)(int ai);
int ENGINE(SkirmishAI_OptionValues_getSize)(int ai);
const char *ENGINE(SkirmishAI_OptionValues_getKey)(int ai, int index);
const char *ENGINE(SkirmishAI_OptionValues_getValue)(int ai, int index);
const char *ENGINE(SkirmishAI_OptionValues_getValueByKey)(int ai, const char *key);
int ENGINE(File_getSize)(int ai, const char *name);
bool ENGINE(File_getContent)(int ai, const char *name, void *content, int size);

int ENGINE(Game_getMyTeam)(int ai);
int ENGINE(Game_getTeams)(int ai);
const char *ENGINE(Game_getSetupScript)(int ai);
const char *ENGINE(Game_getTeamSide)(int ai, int team);
int ENGINE(Game_getTeamAllyTeam)(int ai, int team);
float ENGINE(Game_getTeamIncomeMultiplier)(int ai, int team);
float ENGINE(Game_getRulesParamFloat)(int ai, const char *name, float absent);
const char *ENGINE(Mod_getHumanName)(int ai);
const char *ENGINE(Mod_getShortName)(int ai);

float ENGINE(Economy_getCurrent)(int ai, int resource);
float ENGINE(Economy_getStorage)(int ai, int resource);
float ENGINE(Economy_getIncome)(int ai, int resource);
float ENGINE(Economy_getUsage)(int ai, int resource);

const char *ENGINE(Map_getName)(int ai);
int ENGINE(Map_getWidth)(int ai);
int ENGINE(Map_getHeight)(int ai);
int ENGINE(Map_getCornersHeightMap)(int ai, float *heights, int most);
int ENGINE(Map_getResourceMapRaw)(int ai, int resource, short *cells, int most);
float ENGINE(Map_getMaxResource)(int ai, int resource);
float ENGINE(Map_getExtractorRadius)(int ai, int resource);
float ENGINE(Map_getMinWind)(int ai);
float ENGINE(Map_getMaxWind)(int ai);
float ENGINE(Map_getElevationAt)(int ai, float x, float z);
void ENGINE(Map_getStartPos)(int ai, float *position);

int ENGINE(getFriendlyUnits)(int ai, int *units, int most);
int ENGINE(getEnemyUnitsInRadarAndLos)(int ai, int *units, int most);
int ENGINE(Unit_getLimit)(int ai);
int ENGINE(Unit_getMax)(int ai);
int ENGINE(Unit_getDef)(int ai, int unit);
int ENGINE(Unit_getTeam)(int ai, int unit);
void ENGINE(Unit_getPos)(int ai, int unit, float *position);
float ENGINE(Unit_getHealth)(int ai, int unit);
float ENGINE(Unit_getBuildProgress)(int ai, int unit);
int ENGINE(Unit_getBuildingFacing)(int ai, int unit);
int ENGINE(Unit_getCurrentCommands)(int ai, int unit);
int ENGINE(Unit_CurrentCommand_getTimeOut)(int ai, int unit, int place);

int ENGINE(getFeatures)(int ai, int *features, int most);
int ENGINE(Feature_getDef)(int ai, int feature);
float ENGINE(Feature_getReclaimLeft)(int ai, int feature);
void ENGINE(Feature_getPosition)(int ai, int feature, float *position);
int ENGINE(getFeatureDefs)(int ai, int *defs, int most);
const char *ENGINE(FeatureDef_getName)(int ai, int def);
bool ENGINE(FeatureDef_isReclaimable)(int ai, int def);
float ENGINE(FeatureDef_getContainedResource)(int ai, int def, int resource);

int ENGINE(getUnitDefs)(int ai, int *defs, int most);
const char *ENGINE(UnitDef_getName)(int ai, int def);
const char *ENGINE(UnitDef_getHumanName)(int ai, int def);
float ENGINE(UnitDef_getCost)(int ai, int def, int resource);
float ENGINE(UnitDef_getUpkeep)(int ai, int def, int resource);
float ENGINE(UnitDef_getResourceMake)(int ai, int def, int resource);
float ENGINE(UnitDef_getMakesResource)(int ai, int def, int resource);
float ENGINE(UnitDef_getExtractsResource)(int ai, int def, int resource);
float ENGINE(UnitDef_getWindResourceGenerator)(int ai, int def, int resource);
float ENGINE(UnitDef_getStorage)(int ai, int def, int resource);
float ENGINE(UnitDef_getBuildTime)(int ai, int def);
float ENGINE(UnitDef_getHealth)(int ai, int def);
float ENGINE(UnitDef_getSpeed)(int ai, int def);
float ENGINE(UnitDef_getLosRadius)(int ai, int def);
int ENGINE(UnitDef_getRadarRadius)(int ai, int def);
int ENGINE(UnitDef_getJammerRadius)(int ai, int def);
int ENGINE(UnitDef_getXSize)(int ai, int def);
int ENGINE(UnitDef_getZSize)(int ai, int def);
int ENGINE(UnitDef_getCategory)(int ai, int def);
int ENGINE(UnitDef_getArmorType)(int ai, int def);
float ENGINE(UnitDef_getMaxHeightDif)(int ai, int def);
float ENGINE(UnitDef_getMinWaterDepth)(int ai, int def);
float ENGINE(UnitDef_getMaxWaterDepth)(int ai, int def);
bool ENGINE(UnitDef_isAbleToFly)(int ai, int def);
bool ENGINE(UnitDef_isNeedGeo)(int ai, int def);
bool ENGINE(UnitDef_isBuilder)(int ai, int def);
bool ENGINE(UnitDef_isAbleToKamikaze)(int ai, int def);
int ENGINE(UnitDef_getHighTrajectoryType)(int ai, int def);
int ENGINE(UnitDef_getTransportCapacity)(int ai, int def);
int ENGINE(UnitDef_getDeathExplosion)(int ai, int def);
const char *ENGINE(UnitDef_getWreckName)(int ai, int def);
int ENGINE(UnitDef_getMaxThisUnit)(int ai, int def);
float ENGINE(UnitDef_getBuildSpeed)(int ai, int def);
float ENGINE(UnitDef_getBuildDistance)(int ai, int def);
int ENGINE(UnitDef_getBuildOptions)(int ai, int def, int *defs, int most);
int ENGINE(UnitDef_getCustomParams)(int ai, int def, const char **keys, const char **values);
bool ENGINE(UnitDef_isMoveDataAvailable)(int ai, int def);
const char *ENGINE(UnitDef_MoveData_getName)(int ai, int def);
int ENGINE(UnitDef_MoveData_getSpeedModClass)(int ai, int def);
float ENGINE(UnitDef_MoveData_getMaxSlope)(int ai, int def);
float ENGINE(UnitDef_MoveData_getDepth)(int ai, int def);
int ENGINE(UnitDef_getWeaponMounts)(int ai, int def);
int ENGINE(UnitDef_WeaponMount_getWeaponDef)(int ai, int def, int mount);
int ENGINE(UnitDef_WeaponMount_getOnlyTargetCategory)(int ai, int def, int mount);
int ENGINE(UnitDef_WeaponMount_getBadTargetCategory)(int ai, int def, int mount);

const char *ENGINE(WeaponDef_getType)(int ai, int weapon);
float ENGINE(WeaponDef_getRange)(int ai, int weapon);
float ENGINE(WeaponDef_getReload)(int ai, int weapon);
float ENGINE(WeaponDef_getProjectileSpeed)(int ai, int weapon);
float ENGINE(WeaponDef_getMinIntensity)(int ai, int weapon);
bool ENGINE(WeaponDef_isTracks)(int ai, int weapon);
bool ENGINE(WeaponDef_isAvoidFriendly)(int ai, int weapon);
float ENGINE(WeaponDef_getBeamTime)(int ai, int weapon);
float ENGINE(WeaponDef_getCost)(int ai, int weapon, int resource);
float ENGINE(WeaponDef_getAreaOfEffect)(int ai, int weapon);
int ENGINE(WeaponDef_getSalvoSize)(int ai, int weapon);
int ENGINE(WeaponDef_getProjectilesPerShot)(int ai, int weapon);
int ENGINE(WeaponDef_getInterceptor)(int ai, int weapon);
bool ENGINE(WeaponDef_isManualFire)(int ai, int weapon);
bool ENGINE(WeaponDef_isStockpileable)(int ai, int weapon);
bool ENGINE(WeaponDef_isParalyzer)(int ai, int weapon);
bool ENGINE(WeaponDef_isWaterWeapon)(int ai, int weapon);
bool ENGINE(WeaponDef_isShield)(int ai, int weapon);
int ENGINE(WeaponDef_Damage_getTypes)(int ai, int weapon, float *damages, int most);
