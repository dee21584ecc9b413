#include "link.h"

#include <stdio.h>
#include <string.h>

#include "chat.h"
#include "engine.h"
#include "world.h"

/* Written by the installer beside the library: the bridge's arguments, each ended by a NUL. */
#define COMMAND_FILE "bridge-command"
enum { MAX_COMMAND_BYTES = 1 << 16, MAX_ARGUMENTS = 32, MAX_PATH_BYTES = 4096 };

/* Until now the start position is unset, and a map's Lua may still be placing metal. */
enum { WORLD_FRAME = 8 };

/* Long enough for a bridge whose compiled code has been deleted to compile it again. */
static const double LOADING_SECONDS = 600;
/* A longer gap between frames is a paused game, which says nothing about the bridge. */
static const double LONGEST_TICK_SECONDS = 0.25;
/* For the bridge to tell the agent and write its report. */
static const double FAREWELL_SECONDS = 10;

static bool is_open(const Link *link) { return link->stage < BROKEN; }

static void stop(Link *link, Stage stage, const char *problem) {
    link->stage = stage;
    snprintf(link->problem, sizeof link->problem, "%s", problem);
    child_disconnect(&link->bridge);
    child_kill(&link->bridge);
    buffer_free(&link->out);
}

static bool start_bridge(Link *link) {
    static char path[MAX_PATH_BYTES], command[MAX_COMMAND_BYTES];
    snprintf(path, sizeof path, "%s/" COMMAND_FILE, ENGINE(DataDirs_getConfigDir)(link->ai));
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    size_t size = fread(command, 1, sizeof command, file);
    fclose(file);
    if (size == 0 || command[size - 1] != '\0') return false;

    char *arguments[MAX_ARGUMENTS + 1] = {0};
    for (size_t place = 0, count = 0; place < size; place += strlen(command + place) + 1) {
        if (count == MAX_ARGUMENTS) return false;
        arguments[count++] = command + place;
    }
    return child_start(&link->bridge, arguments);
}

void link_open(Link *link, int ai, int restarts) {
    const char *mode = ENGINE(SkirmishAI_OptionValues_getValueByKey)(ai, "mode");
    memset(link, 0, sizeof *link);
    link->ai = ai;
    link->restarts = restarts;
    link->lock_step = mode && strcmp(mode, "lockstep") == 0;
    link->reports = ENGINE(SkirmishAI_OptionValues_getValueByKey)(ai, "report") != NULL;
    if (!start_bridge(link))
        stop(link, GAVE_UP, "Python would not start; run 'hairspring spring install' again");
}

static void count_cpu_since(Link *link, double began) {
    link->counters.cpu_microseconds += (uint32_t)(1e6 * (thread_cpu_seconds() - began));
}

static bool take_orders(Link *link, const char *body, size_t size) {
    if (link->unanswered_count == 0 || size % sizeof(OrderRow) != 0) return false;
    double began = thread_cpu_seconds();
    int *frames = link->unanswered_frames;
    for (size_t place = 0; place < size; place += sizeof(OrderRow)) {
        OrderRow order;
        memcpy(&order, body + place, sizeof order);
        give_order(link->ai, order, frames[0], &link->in_flight, &link->counters);
    }
    memmove(frames, frames + 1, (size_t)--link->unanswered_count * sizeof *frames);
    count_cpu_since(link, began);
    return true;
}

static bool take_cadence(Link *link, const char *body, size_t size) {
    if (link->stage != LOADING || size != sizeof link->cadence) return false;
    memcpy(&link->cadence, body, size);
    link->stage = PLAYING;
    return link->cadence.period > 0 && link->cadence.step > 0;
}

static bool take_text(Link *link, int kind, const char *body, size_t size) {
    if (size > MAX_TEXT_BYTES) return false;
    char text[MAX_TEXT_BYTES + 1] = {0};
    memcpy(text, body, size);
    if (kind == MESSAGE_SAY) say(link->ai, text);
    else if (kind == MESSAGE_GIVE_UP) stop(link, GAVE_UP, text);
    else if (kind == MESSAGE_READ_FILE && link->stage == LOADING)
        write_file(&link->out, link->ai, text);
    else return false;
    return true;
}

static bool take_message(Link *link, Header header, const char *body) {
    if (header.kind == MESSAGE_ORDERS) return take_orders(link, body, header.size);
    if (header.kind == MESSAGE_READY) return take_cadence(link, body, header.size);
    return take_text(link, header.kind, body, header.size);
}

static void take_messages(Link *link) {
    while (is_open(link) && link->received >= sizeof(Header)) {
        Header header;
        memcpy(&header, link->in, sizeof header);
        size_t size = sizeof header + header.size;
        bool fits = header.size <= sizeof link->in - sizeof header;
        if (header.version != STREAM_VERSION) {
            stop(link, GAVE_UP, "this AI is of another version than the Python package; "
                                "run 'hairspring spring install' again");
        } else if (fits && link->received < size) {
            return;
        } else if (fits && take_message(link, header, link->in + sizeof header)) {
            memmove(link->in, link->in + size, link->received -= size);
            link->silent_seconds = 0;
        } else {
            stop(link, BROKEN, "the bridge sent a malformed message");
        }
    }
}

/* A failure shows in `receive`, after any last words of the bridge. */
static void flush(Link *link) {
    Buffer *out = &link->out;
    while (out->sent < out->size) {
        long sent = child_send(&link->bridge, out->bytes + out->sent, out->size - out->sent);
        if (sent <= 0) return;
        out->sent += (size_t)sent;
    }
    out->sent = out->size = 0;
}

static void receive(Link *link) {
    char *room = link->in + link->received;
    long size = child_receive(&link->bridge, room, sizeof link->in - link->received);
    if (size < 0) {
        stop(link, BROKEN, "the bridge stopped");
        return;
    }
    link->received += (size_t)size;
    take_messages(link);
}

static bool expects_answer(const Link *link) {
    return link->stage == LOADING || (link->stage == PLAYING && link->unanswered_count > 0);
}

static bool must_wait(const Link *link, int frame) {
    if (!link->lock_step || !expects_answer(link)) return false;
    return link->stage == LOADING || frame - link->unanswered_frames[0] >= link->cadence.patience;
}

static void check_for_hang(Link *link) {
    double now = wall_seconds(), tick = now - link->checked_at;
    link->checked_at = now;
    link->silent_seconds += tick < LONGEST_TICK_SECONDS ? tick : LONGEST_TICK_SECONDS;
    double limit = link->stage == LOADING ? LOADING_SECONDS : link->cadence.hang_seconds;
    if (link->silent_seconds > limit) stop(link, BROKEN, "the bridge stopped answering");
}

static void exchange(Link *link, int frame) {
    while (expects_answer(link)) {
        if (link->out.failed) {
            stop(link, BROKEN, "memory ran out");
            return;
        }
        flush(link);
        bool waiting = must_wait(link, frame);
        if (waiting) child_wait(&link->bridge, link->out.size > 0, LONGEST_TICK_SECONDS);
        receive(link);
        if (expects_answer(link)) check_for_hang(link);
        if (!waiting) return;
    }
}

static void take_snapshot(Link *link, int frame) {
    if (link->unanswered_count == MAX_UNANSWERED) {
        link->counters.snapshots_dropped++;
        return;
    }
    double began = thread_cpu_seconds();
    write_snapshot(&link->out, link->ai, frame, &link->fallen, link->counters);
    link->fallen.count = 0;
    link->unanswered_frames[link->unanswered_count++] = frame;
    if (!link->out.failed) flush(link);
    count_cpu_since(link, began);
}

void link_update(Link *link, int frame) {
    if (link->stage == STARTED && frame >= WORLD_FRAME) {
        write_world(&link->out, link->ai, frame, link->restarts);
        link->stage = LOADING;
    }
    if (link->stage == PLAYING) {
        count_arrivals(link->ai, frame, &link->in_flight, &link->counters);
        if (frame % link->cadence.period % link->cadence.step == 0) take_snapshot(link, frame);
    }
    exchange(link, frame);
}

void link_close(Link *link, End end) {
    if (link->stage == PLAYING) {
        size_t message = begin_message(&link->out, MESSAGE_END);
        buffer_append(&link->out, &end, sizeof end);
        end_message(&link->out, message);
        if (!link->out.failed) flush(link);
    }
    child_disconnect(&link->bridge);
    buffer_free(&link->out);
}

void link_await_report(Link *link) {
    if (link->reports && !child_reap(&link->bridge, FAREWELL_SECONDS)) child_kill(&link->bridge);
}
