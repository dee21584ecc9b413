/* The entry points that Spring calls. One library serves every instance, told apart by `ai`. */
#include <stdio.h>
#include <stdlib.h>

#include "chat.h"
#include "engine.h"
#include "link.h"

enum { MAX_INSTANCES = 256 };
enum { RESTART_DELAY_FRAMES = 30 };
/* A bridge that fails this often, never lasting a game minute, is not going to recover. */
enum { MAX_QUICK_FAILURES = 5, QUICK_FAILURE_FRAMES = 1800 };

typedef enum { LINKED, RESTARTING, FINISHED } State;

typedef struct {
    State state;
    int frame, linked_frame, restart_frame, quick_failures;
    Link link;
} Instance;

static Instance *instances[MAX_INSTANCES];

static Instance *find(int ai) { return ai >= 0 && ai < MAX_INSTANCES ? instances[ai] : NULL; }

/* The engine tells an AI nothing of the result. The bundled game publishes it. */
static int winning_alliance(int ai) {
    return (int)ENGINE(Game_getRulesParamFloat)(ai, "winning_alliance", WINNER_UNKNOWN);
}

static void finish(Instance *self, int release_reason) {
    if (self->state == LINKED)
        link_close(&self->link, (End){self->frame, release_reason, winning_alliance(self->link.ai)});
    self->state = FINISHED;
}

static void announce_failure(Instance *self) {
    bool quick = self->frame - self->linked_frame < QUICK_FAILURE_FRAMES;
    self->quick_failures = quick ? self->quick_failures + 1 : 1;
    bool again = self->link.stage == BROKEN && self->quick_failures < MAX_QUICK_FAILURES;
    self->state = again ? RESTARTING : FINISHED;
    self->restart_frame = self->frame + RESTART_DELAY_FRAMES;

    char text[2 * MAX_TEXT_BYTES];
    snprintf(text, sizeof text, "%s: %s", again ? "starting again" : "cannot play",
             self->link.problem);
    say(self->link.ai, text);
}

static void update(Instance *self, int ai, int frame) {
    self->frame = frame;
    bool exited = self->state != LINKED && child_reap(&self->link.bridge, 0);
    if (self->state == RESTARTING && exited && frame >= self->restart_frame) {
        link_open(&self->link, ai, self->link.restarts + 1);
        self->linked_frame = frame;
        self->state = LINKED;
    }
    if (self->state != LINKED) return;
    if (winning_alliance(ai) != WINNER_UNKNOWN) {
        finish(self, 0);
        return;
    }
    link_update(&self->link, frame);
    if (self->link.stage >= BROKEN) announce_failure(self);
}

static void note_fallen(Link *link, int unit) {
    if (link->stage == PLAYING && link->fallen.count < MAX_UNITS_IN_VIEW)
        link->fallen.ids[link->fallen.count++] = unit;
}

EXPORTED int init(int ai, const void *callbacks) {
    (void)callbacks;
    if (ai < 0 || ai >= MAX_INSTANCES || instances[ai]) return 1;
    instances[ai] = calloc(1, sizeof(Instance));
    if (!instances[ai]) return 1;
    /* Started now, Python loads while the game does. */
    link_open(&instances[ai]->link, ai, 0);
    return 0;
}

EXPORTED int handleEvent(int ai, int topic, const void *data) {
    Instance *self = find(ai);
    const int *first_field = data;
    if (!self || !first_field) return 0;
    if (topic == EVENT_UPDATE) update(self, ai, *first_field);
    else if (topic == EVENT_ENEMY_DESTROYED) note_fallen(&self->link, *first_field);
    else if (topic == EVENT_RELEASE) finish(self, *first_field);
    return 0;
}

EXPORTED int release(int ai) {
    Instance *self = find(ai);
    if (!self) return 0;
    finish(self, 0);
    link_await_report(&self->link);
    free(self);
    instances[ai] = NULL;
    return 0;
}
