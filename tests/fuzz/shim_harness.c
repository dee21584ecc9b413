/* The whole shim, between an engine that checks each command and a bridge that is a recording.
 * Standard input holds recordings, each after its size. Other callbacks are generated stubs. */
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine.h"
#include "platform.h"

enum { MAX_UNITS = 100, UNIT_DEFS = 3, MAP_SQUARES = 64, FRAMES = 60, CHAT_BYTES = 127 };

int init(int ai, const void *callbacks);
int handleEvent(int ai, int topic, const void *data);
int release(int ai);

static char *recording;
static size_t recorded, replayed, turn;
static long orders, failures;

bool child_start(Child *child, char *const *arguments) {
    *child = (Child){1, 0, true};
    return true;
}

long child_send(Child *child, const void *bytes, size_t size) { return size < 99 ? size : 99; }

/* In pieces of changing size, and then silence, so that the shim has to notice a hang. */
long child_receive(Child *child, void *bytes, size_t room) {
    assert(room > 0);
    size_t size = 1 + rand() % (turn % 2 ? 60 : 9000);
    if (size > room) size = room;
    if (size > recorded - replayed) size = recorded - replayed;
    memcpy(bytes, recording + replayed, size);
    replayed += size;
    return size == 0 && rand() % 50 == 0 ? -1 : (long)size;
}

void child_wait(Child *child, bool sending, double seconds) {}
void child_disconnect(Child *child) {}
void child_kill(Child *child) { failures++; }
bool child_reap(Child *child, double seconds) { return true; }
double wall_seconds(void) { static double now; return now += 0.25; }
double thread_cpu_seconds(void) { return 0; }

const char *ENGINE(DataDirs_getConfigDir)(int ai) { return "."; }
const char *ENGINE(SkirmishAI_OptionValues_getValueByKey)(int ai, const char *key) {
    return turn % 4 < 2 ? "lockstep" : NULL;
}
float ENGINE(Game_getRulesParamFloat)(int ai, const char *name, float absent) { return absent; }
int ENGINE(Unit_getMax)(int ai) { return MAX_UNITS; }
int ENGINE(getUnitDefs)(int ai, int *defs, int most) { return UNIT_DEFS; }
int ENGINE(Map_getWidth)(int ai) { return MAP_SQUARES; }
int ENGINE(Map_getHeight)(int ai) { return MAP_SQUARES; }
int ENGINE(File_getSize)(int ai, const char *name) { return (int)strlen(name); }
bool ENGINE(File_getContent)(int ai, const char *name, void *content, int size) {
    return memcpy(content, name, size);
}
void ENGINE(Map_getStartPos)(int ai, float *position) { memset(position, 0, 3 * sizeof(float)); }

static bool is_unit(int id) { return id >= 0 && id < MAX_UNITS; }

static bool is_on_map(const float *position) {
    float edge = MAP_SQUARES * SQUARE_ELMOS;
    return position[0] >= 0 && position[0] < edge && position[2] >= 0 && position[2] < edge;
}

static bool is_chat(const char *text) {
    for (const char *letter = text; *letter; letter++)
        if ((unsigned char)*letter < ' ') return false;
    return strncmp(text, "/say ", 5) == 0 && strlen(text + 5) <= CHAT_BYTES;
}

static bool is_valid_order(int topic, void *command) {
    BuildCommand *build = command;
    switch (topic) {
    case COMMAND_STOP: case COMMAND_SWITCH:
        return true;
    case COMMAND_MOVE: case COMMAND_FIGHT: case COMMAND_RECLAIM_AREA:
        return is_on_map(((PlaceCommand *)command)->position);
    case COMMAND_ATTACK: case COMMAND_DGUN: case COMMAND_GUARD:
    case COMMAND_REPAIR: case COMMAND_RECLAIM:
        return is_unit(((TargetCommand *)command)->target);
    case COMMAND_BUILD:
        return build->def >= 1 && build->def <= UNIT_DEFS && is_on_map(build->position) &&
               build->facing >= 0 && build->facing < 4;
    }
    return false;
}

int ENGINE(Engine_handleCommand)(int ai, int to, int id, int topic, void *command) {
    if (topic == COMMAND_TEXT) assert(is_chat(((TextCommand *)command)->text));
    else assert(is_unit(((PlainCommand *)command)->unit) && is_valid_order(topic, command));
    orders += topic != COMMAND_TEXT;
    return 0;
}

int main(void) {
    for (uint32_t size; fread(&size, sizeof size, 1, stdin) == 1; turn++) {
        recording = malloc(size);
        recorded = fread(recording, 1, size, stdin);
        replayed = 0;
        assert(init(0, NULL) == 0);
        for (int frame = 0; frame < FRAMES; frame++) {
            handleEvent(0, EVENT_UPDATE, &frame);
            handleEvent(0, EVENT_ENEMY_DESTROYED, &frame);
        }
        release(0);
        free(recording);
    }
    printf("%zu %ld %ld\n", turn, orders, failures);
}
