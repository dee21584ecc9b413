/* Everything that the shim asks of the operating system. A port replaces platform_posix.c. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define EXPORTED __attribute__((visibility("default")))

/* A process whose standard input is a stream to us. */
typedef struct { long process; int stream; bool connected; } Child;

/* `arguments` ends with NULL, and its first is the program's path. */
bool child_start(Child *child, char *const *arguments);

/* These two never wait. They return the bytes moved, or -1 once the child has gone. */
long child_send(Child *child, const void *bytes, size_t size);
long child_receive(Child *child, void *bytes, size_t size);

/* Until there is something to receive, or room to send if `sending`, or the time is up. */
void child_wait(Child *child, bool sending, double seconds);

/* Closes the stream, which tells the child to finish. */
void child_disconnect(Child *child);
void child_kill(Child *child);
/* Whether the child has exited, within this time. */
bool child_reap(Child *child, double seconds);

double wall_seconds(void);
double thread_cpu_seconds(void);
