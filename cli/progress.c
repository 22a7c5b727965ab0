/* A line of progress on a terminal, and cancellation by signal. */
#include "cli/cli.h"
#include <signal.h>
#include <time.h>
#include <unistd.h>

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGXFSZ};
static volatile sig_atomic_t received;
static double next_update;
static bool shown;

static double now()
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static int update(void *activity, double done)
{
    if (now() >= next_update && isatty(STDERR_FILENO)) {
        (void)fprintf(stderr, "\r%s %3.0f%%", (const char *)activity, 100 * done);
        next_update = now() + 0.1;
        shown = true;
    }
    return received;
}

void progress_start(matexa_context *ctx, const char *activity)
{
    matexa_options options = {.size = sizeof options};
    require(ctx, matexa_get_options(ctx, &options));
    options.progress = update;
    options.progress_user = (void *)activity;
    require(ctx, matexa_set_options(ctx, &options));
    next_update = now() + 0.5; /* Short work shows nothing. */
}

void progress_erase()
{
    if (shown)
        (void)fputs("\r\033[K", stderr);
    shown = false;
}

static void note(int number)
{
    if (number != SIGXFSZ) /* That one becomes an error of the write. */
        received = number;
}

/* Signals that the parent has chosen to ignore stay ignored. */
static void handle_signals(void (*handler)(int))
{
    const struct sigaction action = {.sa_handler = handler};
    for (size_t i = 0; i < sizeof stop_signals / sizeof *stop_signals; i++) {
        struct sigaction old;
        if (sigaction(stop_signals[i], nullptr, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(stop_signals[i], &action, nullptr);
    }
}

void progress_defer_signals()
{
    handle_signals(note);
}

void progress_deliver_signals()
{
    handle_signals(SIG_DFL);
    if (received) {
        progress_erase();
        (void)raise(received);
    }
}
