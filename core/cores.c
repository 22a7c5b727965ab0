#include "core/cores.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Reads up to two numbers from a file's first line. Whatever is missing or not a number is 0. */
static void read_numbers(const char *root, const char *group, const char *name, double numbers[2])
{
    char path[PATH_MAX];
    char line[64];
    numbers[0] = numbers[1] = 0;
    if (snprintf(path, sizeof path, "%s%s/%s", root, group, name) >= (int)sizeof path)
        return;
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    if (fgets(line, sizeof line, file)) {
        char *rest = nullptr;
        numbers[0] = (double)strtoll(line, &rest, 10);
        numbers[1] = (double)strtoll(rest, nullptr, 10);
    }
    (void)fclose(file);
}

static double group_quota(const char *group, bool unified)
{
    double quota[2];
    if (unified) {
        read_numbers("/sys/fs/cgroup", group, "cpu.max", quota);
    } else {
        double period[2];
        read_numbers("/sys/fs/cgroup/cpu", group, "cpu.cfs_quota_us", quota);
        read_numbers("/sys/fs/cgroup/cpu", group, "cpu.cfs_period_us", period);
        quota[1] = period[0];
    }
    return quota[0] > 0 && quota[1] > 0 ? quota[0] / quota[1] : INFINITY;
}

/* The quota of every enclosing group binds too. */
static double tightest_quota(char *group, bool unified)
{
    double cores = group_quota(group, unified);
    for (char *slash = strrchr(group, '/'); slash; slash = strrchr(group, '/')) {
        *slash = '\0';
        cores = fmin(cores, group_quota(group, unified));
    }
    return cores;
}

static double cgroup_quota()
{
    double cores = INFINITY;
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file)
        return cores;
    char line[PATH_MAX]; /* number:controllers:/group */
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        bool unified = strncmp(line, "0::", 3) == 0;
        char *group = strchr(line, '/');
        if (group && (unified || strstr(line, ":cpu,") || strstr(line, "cpu:")))
            cores = fmin(cores, tightest_quota(group, unified));
    }
    (void)fclose(file);
    return cores;
}

int count_usable_cores()
{
    cpu_set_t mask;
    long cores = sched_getaffinity(getpid(), sizeof mask, &mask) == 0
                     ? CPU_COUNT(&mask)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return (int)fmax(1, fmin((double)cores, ceil(cgroup_quota())));
}

void run_anywhere_but(pthread_t thread, int core)
{
    cpu_set_t mask;
    if (sched_getaffinity(getpid(), sizeof mask, &mask) != 0)
        return;
    if (core != NO_CORE && CPU_COUNT(&mask) > 1)
        CPU_CLR(core, &mask);
    (void)pthread_setaffinity_np(thread, sizeof mask, &mask);
}

static bool try_claim(int core, unsigned ticket)
{
    static struct {
        alignas(64) atomic_uint ticket;
    } claims[CPU_SETSIZE];
    return atomic_exchange_explicit(&claims[core].ticket, ticket, memory_order_relaxed) != ticket;
}

void claim_core(unsigned ticket, bool may_move)
{
    int current = sched_getcpu();
    cpu_set_t allowed;
    if (current < 0 || current >= CPU_SETSIZE || try_claim(current, ticket) || !may_move ||
        sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    for (int step = 1; step < CPU_SETSIZE; step++) {
        int core = (current + step) % CPU_SETSIZE;
        if (CPU_ISSET(core, &allowed) && try_claim(core, ticket)) {
            cpu_set_t only;
            CPU_ZERO(&only);
            CPU_SET(core, &only);
            if (sched_setaffinity(0, sizeof only, &only) == 0)
                (void)sched_setaffinity(0, sizeof allowed, &allowed);
            return;
        }
    }
}
