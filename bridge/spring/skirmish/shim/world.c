#include "world.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine.h"
#include "stream.h"

enum { MAX_STARTS = 255 };

/* Zeroed room for a list that the engine fills. Without memory, the whole message fails. */
static void *scratch(Buffer *out, int count, size_t size) {
    void *room = calloc(count > 0 ? (size_t)count : 1, size);
    if (!room) out->failed = true;
    return room;
}

static void pack_position(Buffer *out, const float *position) {
    pack_list(out, 2);
    pack_float(out, position[0]);
    pack_float(out, position[2]);
}

static void pack_damages(Buffer *out, int ai, int weapon) {
    int count = ENGINE(WeaponDef_Damage_getTypes)(ai, weapon, NULL, 0);
    float *damages = scratch(out, count, sizeof *damages);
    if (!damages) return;
    ENGINE(WeaponDef_Damage_getTypes)(ai, weapon, damages, count);
    pack_list(out, count);
    for (int i = 0; i < count; i++) pack_float(out, damages[i]);
    free(damages);
}

static void pack_weapon(Buffer *out, int ai, int def, int mount) {
    int id = ENGINE(UnitDef_WeaponMount_getWeaponDef)(ai, def, mount);
    int targets = ENGINE(UnitDef_WeaponMount_getOnlyTargetCategory)(ai, def, mount);
    int shunned = ENGINE(UnitDef_WeaponMount_getBadTargetCategory)(ai, def, mount);
    Fields f = begin_fields(out);
    pack_int(field(&f, "target_categories"), targets);
    pack_int(field(&f, "shunned_categories"), shunned);
    pack_text(field(&f, "type"), ENGINE(WeaponDef_getType)(ai, id));
    pack_float(field(&f, "range"), ENGINE(WeaponDef_getRange)(ai, id));
    pack_float(field(&f, "reload"), ENGINE(WeaponDef_getReload)(ai, id));
    pack_float(field(&f, "beam_seconds"), ENGINE(WeaponDef_getBeamTime)(ai, id));
    pack_float(field(&f, "elmos_a_frame"), ENGINE(WeaponDef_getProjectileSpeed)(ai, id));
    pack_float(field(&f, "least_intensity"), ENGINE(WeaponDef_getMinIntensity)(ai, id));
    pack_int(field(&f, "guided"), ENGINE(WeaponDef_isTracks)(ai, id));
    pack_int(field(&f, "avoids_friends"), ENGINE(WeaponDef_isAvoidFriendly)(ai, id));
    pack_float(field(&f, "energy"), ENGINE(WeaponDef_getCost)(ai, id, ENERGY));
    pack_float(field(&f, "blast_radius"), ENGINE(WeaponDef_getAreaOfEffect)(ai, id));
    pack_int(field(&f, "salvo"), ENGINE(WeaponDef_getSalvoSize)(ai, id));
    pack_int(field(&f, "projectiles"), ENGINE(WeaponDef_getProjectilesPerShot)(ai, id));
    pack_int(field(&f, "intercepts"), ENGINE(WeaponDef_getInterceptor)(ai, id) != 0);
    pack_int(field(&f, "manual"), ENGINE(WeaponDef_isManualFire)(ai, id));
    pack_int(field(&f, "stockpiled"), ENGINE(WeaponDef_isStockpileable)(ai, id));
    pack_int(field(&f, "paralyses"), ENGINE(WeaponDef_isParalyzer)(ai, id));
    pack_int(field(&f, "underwater"), ENGINE(WeaponDef_isWaterWeapon)(ai, id));
    pack_int(field(&f, "shield"), ENGINE(WeaponDef_isShield)(ai, id));
    pack_damages(field(&f, "damages"), ai, id);
}

static void pack_blast(Buffer *out, int ai, int weapon) {
    Fields f = begin_fields(out);
    pack_float(field(&f, "blast_radius"), ENGINE(WeaponDef_getAreaOfEffect)(ai, weapon));
    pack_damages(field(&f, "damages"), ai, weapon);
}

static void pack_build_options(Buffer *out, int ai, int def) {
    int count = ENGINE(UnitDef_getBuildOptions)(ai, def, NULL, 0);
    int *options = scratch(out, count, sizeof *options);
    if (!options) return;
    ENGINE(UnitDef_getBuildOptions)(ai, def, options, count);
    pack_list(out, count);
    for (int i = 0; i < count; i++) pack_int(out, options[i]);
    free(options);
}

static void pack_custom_parameters(Buffer *out, int ai, int def) {
    int count = ENGINE(UnitDef_getCustomParams)(ai, def, NULL, NULL);
    const char **keys = scratch(out, 2 * count, sizeof *keys);
    if (!keys) return;
    const char **values = keys + count;
    ENGINE(UnitDef_getCustomParams)(ai, def, keys, values);
    pack_map(out, count);
    for (int i = 0; i < count; i++) {
        pack_text(out, keys[i]);
        pack_text(out, values[i]);
    }
    free(keys);
}

static void pack_movement(Buffer *out, int ai, int def) {
    Fields f = begin_fields(out);
    pack_text(field(&f, "name"), ENGINE(UnitDef_MoveData_getName)(ai, def));
    pack_int(field(&f, "family"), ENGINE(UnitDef_MoveData_getSpeedModClass)(ai, def));
    pack_float(field(&f, "slope_limit"), ENGINE(UnitDef_MoveData_getMaxSlope)(ai, def));
    pack_float(field(&f, "depth"), ENGINE(UnitDef_MoveData_getDepth)(ai, def));
}

static void pack_unit_def(Buffer *out, int ai, int def) {
    Fields f = begin_fields(out);
#define COPY(form, name, getter) pack_##form(field(&f, name), ENGINE(UnitDef_##getter)(ai, def))
#define COPY_RESOURCE(name, getter, resource) \
    pack_float(field(&f, name), ENGINE(UnitDef_##getter)(ai, def, resource))
    pack_int(field(&f, "id"), def);
    COPY(text, "name", getName);
    COPY(text, "title", getHumanName);
    COPY_RESOURCE("metal", getCost, METAL);
    COPY_RESOURCE("energy", getCost, ENERGY);
    COPY_RESOURCE("metal_upkeep", getUpkeep, METAL);
    COPY_RESOURCE("energy_upkeep", getUpkeep, ENERGY);
    COPY_RESOURCE("metal_make", getResourceMake, METAL);
    COPY_RESOURCE("energy_make", getResourceMake, ENERGY);
    COPY_RESOURCE("metal_storage", getStorage, METAL);
    COPY_RESOURCE("energy_storage", getStorage, ENERGY);
    COPY_RESOURCE("converted_metal", getMakesResource, METAL);
    COPY_RESOURCE("extraction_depth", getExtractsResource, METAL);
    COPY_RESOURCE("wind_energy", getWindResourceGenerator, ENERGY);
    COPY(float, "build_time", getBuildTime);
    COPY(float, "health", getHealth);
    COPY(float, "speed", getSpeed);
    COPY(float, "sight", getLosRadius);
    COPY(int, "radar", getRadarRadius);
    COPY(int, "jammer", getJammerRadius);
    COPY(int, "width_squares", getXSize);
    COPY(int, "depth_squares", getZSize);
    COPY(int, "categories", getCategory);
    COPY(int, "armour", getArmorType);
    COPY(float, "max_height_difference", getMaxHeightDif);
    COPY(float, "min_water_depth", getMinWaterDepth);
    COPY(float, "max_water_depth", getMaxWaterDepth);
    COPY(int, "flies", isAbleToFly);
    COPY(int, "needs_vent", isNeedGeo);
    COPY(int, "builder", isBuilder);
    COPY(int, "trajectory", getHighTrajectoryType);
    COPY(int, "kamikaze", isAbleToKamikaze);
    COPY(int, "passengers", getTransportCapacity);
    COPY(text, "wreck", getWreckName);
    COPY(int, "limit", getMaxThisUnit);
    COPY(float, "build_speed", getBuildSpeed);
    COPY(float, "build_range", getBuildDistance);
    pack_build_options(field(&f, "builds"), ai, def);
    pack_custom_parameters(field(&f, "custom"), ai, def);
    if (ENGINE(UnitDef_isMoveDataAvailable)(ai, def)) pack_movement(field(&f, "movement"), ai, def);
    int explosion = ENGINE(UnitDef_getDeathExplosion)(ai, def);
    if (explosion >= 0) pack_blast(field(&f, "death_blast"), ai, explosion);

    int mounts = ENGINE(UnitDef_getWeaponMounts)(ai, def);
    pack_list(field(&f, "weapons"), mounts);
    for (int mount = 0; mount < mounts; mount++) pack_weapon(out, ai, def, mount);
}

static void pack_unit_defs(Buffer *out, int ai) {
    int count = ENGINE(getUnitDefs)(ai, NULL, 0);
    pack_list(out, count);
    for (int def = 1; def <= count; def++) pack_unit_def(out, ai, def);
}

/* The count includes a dummy at 0, and the engine's own listing reads past its end. */
static void pack_wreck_metal(Buffer *out, int ai) {
    int count = ENGINE(getFeatureDefs)(ai, NULL, 0);
    pack_map(out, count > 0 ? count - 1 : 0);
    for (int def = 1; def < count; def++) {
        float metal = ENGINE(FeatureDef_getContainedResource)(ai, def, METAL);
        pack_text(out, ENGINE(FeatureDef_getName)(ai, def));
        pack_float(out, ENGINE(FeatureDef_isReclaimable)(ai, def) ? metal : 0);
    }
}

/* The engine does not tell an AI the map's list of starts. The bundled game publishes it. */
static void pack_published_starts(Buffer *out, int ai) {
    float published = ENGINE(Game_getRulesParamFloat)(ai, "start_count", 0);
    int count = published > 0 && published <= MAX_STARTS ? (int)published : 0;
    pack_list(out, count);
    for (int number = 1; number <= count; number++) {
        pack_list(out, 2);
        for (const char *axis = "xz"; *axis; axis++) {
            char name[32];
            snprintf(name, sizeof name, "start_%c%d", *axis, number);
            pack_float(out, ENGINE(Game_getRulesParamFloat)(ai, name, 0));
        }
    }
}

static void pack_terrain(Buffer *out, int ai) {
    int corners = ENGINE(Map_getCornersHeightMap)(ai, NULL, 0);
    int cells = ENGINE(Map_getResourceMapRaw)(ai, METAL, NULL, 0);
    float *heights = scratch(out, corners, sizeof *heights);
    short *metal = scratch(out, cells, sizeof *metal);
    if (heights && metal) {
        ENGINE(Map_getCornersHeightMap)(ai, heights, corners);
        ENGINE(Map_getResourceMapRaw)(ai, METAL, metal, cells);
        Fields f = begin_fields(out);
        pack_text(field(&f, "name"), ENGINE(Map_getName)(ai));
        pack_int(field(&f, "width_squares"), ENGINE(Map_getWidth)(ai));
        pack_int(field(&f, "depth_squares"), ENGINE(Map_getHeight)(ai));
        pack_float(field(&f, "max_metal"), ENGINE(Map_getMaxResource)(ai, METAL));
        pack_float(field(&f, "extractor_radius"), ENGINE(Map_getExtractorRadius)(ai, METAL));
        pack_float(field(&f, "min_wind"), ENGINE(Map_getMinWind)(ai));
        pack_float(field(&f, "max_wind"), ENGINE(Map_getMaxWind)(ai));
        pack_published_starts(field(&f, "starts"), ai);
        pack_bytes(field(&f, "heights"), heights, (size_t)corners * sizeof *heights);
        pack_bytes(field(&f, "metal"), metal, (size_t)cells * sizeof *metal);
    }
    free(heights);
    free(metal);
}

static void pack_team(Buffer *out, int ai, int team, const int *friends, int friend_count) {
    Fields f = begin_fields(out);
    pack_int(field(&f, "alliance"), ENGINE(Game_getTeamAllyTeam)(ai, team));
    pack_text(field(&f, "side"), ENGINE(Game_getTeamSide)(ai, team));
    pack_float(field(&f, "income_multiplier"), ENGINE(Game_getTeamIncomeMultiplier)(ai, team));
    for (int i = 0; i < friend_count; i++) {
        if (ENGINE(Unit_getTeam)(ai, friends[i]) != team) continue;
        float position[3];
        ENGINE(Unit_getPos)(ai, friends[i], position);
        pack_position(field(&f, "first_unit_position"), position);
        pack_int(field(&f, "first_unit_def"), ENGINE(Unit_getDef)(ai, friends[i]));
        return;
    }
}

static void pack_teams(Buffer *out, int ai) {
    int *friends = scratch(out, MAX_UNITS_IN_VIEW, sizeof *friends);
    if (!friends) return;
    int friend_count = ENGINE(getFriendlyUnits)(ai, friends, MAX_UNITS_IN_VIEW);
    int count = ENGINE(Game_getTeams)(ai);
    pack_list(out, count);
    for (int team = 0; team < count; team++) pack_team(out, ai, team, friends, friend_count);
    free(friends);
}

static void pack_options(Buffer *out, int ai) {
    int count = ENGINE(SkirmishAI_OptionValues_getSize)(ai);
    pack_map(out, count);
    for (int i = 0; i < count; i++) {
        pack_text(out, ENGINE(SkirmishAI_OptionValues_getKey)(ai, i));
        pack_text(out, ENGINE(SkirmishAI_OptionValues_getValue)(ai, i));
    }
}

void write_world(Buffer *out, int ai, int frame, int restarts) {
    float start[3];
    ENGINE(Map_getStartPos)(ai, start);

    size_t message = begin_message(out, MESSAGE_WORLD);
    Fields f = begin_fields(out);
    pack_int(field(&f, "frame"), frame);
    pack_int(field(&f, "restarts"), restarts);
    pack_text(field(&f, "game_name"), ENGINE(Mod_getHumanName)(ai));
    pack_text(field(&f, "game_short_name"), ENGINE(Mod_getShortName)(ai));
    pack_text(field(&f, "script"), ENGINE(Game_getSetupScript)(ai));
    pack_int(field(&f, "team"), ENGINE(Game_getMyTeam)(ai));
    pack_int(field(&f, "unit_limit"), ENGINE(Unit_getLimit)(ai));
    pack_position(field(&f, "start"), start);
    pack_options(field(&f, "options"), ai);
    pack_teams(field(&f, "teams"), ai);
    pack_unit_defs(field(&f, "unit_defs"), ai);
    pack_wreck_metal(field(&f, "wreck_metal"), ai);
    pack_terrain(field(&f, "terrain"), ai);
    end_message(out, message);
}

void write_file(Buffer *out, int ai, const char *name) {
    size_t message = begin_message(out, MESSAGE_FILE);
    int size = ENGINE(File_getSize)(ai, name);
    if (size > 0 && size <= MAX_FILE_BYTES) {
        char *content = scratch(out, size, 1);
        if (content && ENGINE(File_getContent)(ai, name, content, size))
            buffer_append(out, content, (size_t)size);
        free(content);
    }
    end_message(out, message);
}
