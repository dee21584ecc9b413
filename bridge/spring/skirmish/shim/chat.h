/* Speaking in the game's chat, which an AI can do only in the name of the player who hosts it. */
#pragma once

void say(int ai, const char *text);
