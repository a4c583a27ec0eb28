/* The limits that a container or a login puts on this process, through Linux's control groups. */
#ifndef KIBITZER_BASE_CGROUP_H
#define KIBITZER_BASE_CGROUP_H

#include <stdint.h>

/* Both are INT64_MAX where there is no limit. */
struct cgroup_limits {
    int64_t memory; /* in bytes */
    int64_t cores;  /* the share of processor time, rounded up */
};

/* `membership` is a file like /proc/self/cgroup, and `mount` a folder like /sys/fs/cgroup. */
struct cgroup_limits cgroup_read_limits(const char *membership, const char *mount);

#endif
