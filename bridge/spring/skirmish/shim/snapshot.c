#include "snapshot.h"

#include "engine.h"

/* Trees count towards the first. Less metal than the second is not worth a walk. */
enum { MAX_FEATURES = 32768, LEAST_WRECK_METAL = 10 };

/* The engine calls its AIs one at a time, so every instance can use these. */
static int ids[MAX_FEATURES];
static UnitRow own[MAX_UNITS_IN_VIEW], allied[MAX_UNITS_IN_VIEW], enemies[MAX_UNITS_IN_VIEW];
static WreckRow wrecks[MAX_WRECKS_IN_VIEW];

static ResourceRow read_resource(int ai, int resource) {
    return (ResourceRow){
        ENGINE(Economy_getCurrent)(ai, resource),
        ENGINE(Economy_getStorage)(ai, resource),
        ENGINE(Economy_getIncome)(ai, resource),
        ENGINE(Economy_getUsage)(ai, resource),
    };
}

/* Out of sight, the engine answers -1 for health, progress and facing. */
static void add_unit(UnitRow *rows, int32_t *count, int ai, int id) {
    float health = ENGINE(Unit_getHealth)(ai, id);
    float progress = ENGINE(Unit_getBuildProgress)(ai, id);
    /* The dead stay in the engine's lists while their last animation plays. */
    bool dead = progress >= 0 && health <= 0;
    if (dead || *count == MAX_UNITS_IN_VIEW) return;
    float position[3];
    ENGINE(Unit_getPos)(ai, id, position);
    rows[(*count)++] = (UnitRow){
        .id = id,
        .def = ENGINE(Unit_getDef)(ai, id),
        .x = position[0],
        .z = position[2],
        .health = health,
        .progress = progress,
        .facing = ENGINE(Unit_getBuildingFacing)(ai, id),
        .queued = ENGINE(Unit_getCurrentCommands)(ai, id),
    };
}

/* Rocks with metal in them too. The engine lists only what the game lets our side see. */
static int read_wrecks(int ai) {
    int count = 0, features = ENGINE(getFeatures)(ai, ids, MAX_FEATURES);
    for (int i = 0; i < features && count < MAX_WRECKS_IN_VIEW; i++) {
        int def = ENGINE(Feature_getDef)(ai, ids[i]);
        if (def < 1 || !ENGINE(FeatureDef_isReclaimable)(ai, def)) continue;
        float metal = ENGINE(FeatureDef_getContainedResource)(ai, def, METAL);
        if (metal < LEAST_WRECK_METAL) continue;
        float position[3];
        ENGINE(Feature_getPosition)(ai, ids[i], position);
        metal *= ENGINE(Feature_getReclaimLeft)(ai, ids[i]);
        wrecks[count++] = (WreckRow){position[0], position[2], metal};
    }
    return count;
}

void write_snapshot(Buffer *out, int ai, int frame, const Fallen *fallen, Counters counters) {
    Snapshot head = {
        .frame = frame,
        .metal = read_resource(ai, METAL),
        .energy = read_resource(ai, ENERGY),
        .fallen_count = fallen->count,
        .wreck_count = read_wrecks(ai),
        .counters = counters,
    };
    int team = ENGINE(Game_getMyTeam)(ai);
    int count = ENGINE(getFriendlyUnits)(ai, ids, 2 * MAX_UNITS_IN_VIEW);
    for (int i = 0; i < count; i++) {
        if (ENGINE(Unit_getTeam)(ai, ids[i]) == team) add_unit(own, &head.own_count, ai, ids[i]);
        else add_unit(allied, &head.allied_count, ai, ids[i]);
    }
    count = ENGINE(getEnemyUnitsInRadarAndLos)(ai, ids, MAX_UNITS_IN_VIEW);
    for (int i = 0; i < count; i++) add_unit(enemies, &head.enemy_count, ai, ids[i]);

    size_t message = begin_message(out, MESSAGE_SNAPSHOT);
    buffer_append(out, &head, sizeof head);
    buffer_append(out, own, (size_t)head.own_count * sizeof *own);
    buffer_append(out, allied, (size_t)head.allied_count * sizeof *allied);
    buffer_append(out, enemies, (size_t)head.enemy_count * sizeof *enemies);
    buffer_append(out, fallen->ids, (size_t)fallen->count * sizeof *fallen->ids);
    buffer_append(out, wrecks, (size_t)head.wreck_count * sizeof *wrecks);
    end_message(out, message);
}
