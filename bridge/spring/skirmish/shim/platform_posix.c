#define _GNU_SOURCE
#include "platform.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { REAP_INTERVAL_MILLISECONDS = 5 };

static int spawn(pid_t *process, int input, char *const *arguments) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);

    /* The child would otherwise inherit the signals that the engine blocks or ignores. */
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t signals;
    posix_spawnattr_init(&signals);
    posix_spawnattr_setsigmask(&signals, &none);
    posix_spawnattr_setsigdefault(&signals, &all);
    posix_spawnattr_setflags(&signals, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    int error = posix_spawn(process, arguments[0], &files, &signals, arguments, environ);
    posix_spawnattr_destroy(&signals);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

bool child_start(Child *child, char *const *arguments) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return false;
    pid_t process;
    int error = spawn(&process, ends[1], arguments);
    close(ends[1]);
    if (error) {
        close(ends[0]);
        return false;
    }
    *child = (Child){process, ends[0], true};
    return true;
}

static long moved(ssize_t result) {
    if (result >= 0) return result;
    return errno == EAGAIN || errno == EINTR ? 0 : -1;
}

long child_send(Child *child, const void *bytes, size_t size) {
    return moved(send(child->stream, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL));
}

long child_receive(Child *child, void *bytes, size_t size) {
    ssize_t result = recv(child->stream, bytes, size, MSG_DONTWAIT);
    return result == 0 ? -1 : moved(result);
}

void child_wait(Child *child, bool sending, double seconds) {
    struct pollfd stream = {child->stream, sending ? POLLIN | POLLOUT : POLLIN, 0};
    poll(&stream, 1, (int)(1000 * seconds));
}

void child_disconnect(Child *child) {
    if (child->connected) close(child->stream);
    child->connected = false;
}

void child_kill(Child *child) {
    if (!child_reap(child, 0)) kill((pid_t)child->process, SIGKILL);
}

bool child_reap(Child *child, double seconds) {
    double deadline = wall_seconds() + seconds;
    while (child->process > 0 && waitpid((pid_t)child->process, NULL, WNOHANG) == 0) {
        if (wall_seconds() >= deadline) return false;
        poll(NULL, 0, REAP_INTERVAL_MILLISECONDS);
    }
    child->process = 0;
    return true;
}

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double wall_seconds(void) { return read_clock(CLOCK_MONOTONIC); }
double thread_cpu_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
