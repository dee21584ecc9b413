#include "chat.h"

#include <stdio.h>
#include <string.h>

#include "engine.h"

/* The engine cuts a message at 127 bytes, and our name takes some of those. */
enum { LINE_BYTES = 104 };

static int line_length(const char *text) {
    if (strlen(text) <= LINE_BYTES) return (int)strlen(text);
    for (int length = LINE_BYTES; length > 0; length--)
        if (text[length] == ' ') return length;
    return LINE_BYTES;
}

void say(int ai, const char *text) {
    int team = ENGINE(Game_getMyTeam)(ai);
    while (*text) {
        char line[2 * LINE_BYTES];
        int length = line_length(text);
        snprintf(line, sizeof line, "/say Hairspring (team %d): %.*s", team, length, text);
        for (char *letter = line; *letter; letter++)
            if ((unsigned char)*letter < ' ') *letter = ' ';
        ENGINE(Engine_handleCommand)(ai, -1, -1, COMMAND_TEXT, &(TextCommand){line, 0});
        text += length;
        text += strspn(text, " ");
    }
}
