#include "base/machine.h"

#include "base/numbers.h"
#include "base/text.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

int machine_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t usable;
    if (sched_getaffinity(0, sizeof usable, &usable) == 0)
        return max_int(1, CPU_COUNT(&usable));
#endif
    return max_int(1, (int)sysconf(_SC_NPROCESSORS_ONLN));
}

static size_t container_memory(void)
{
    char line[32];
    int64_t limit = INT64_MAX;
    FILE *file = fopen("/sys/fs/cgroup/memory.max", "re");
    if (file) {
        if (fgets(line, sizeof line, file))
            string_to_int64(string_trim(line), 1, INT64_MAX, &limit);
        fclose(file);
    }
    return (size_t)limit;
}

size_t machine_memory(void)
{
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    size_t contained = container_memory();
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < bytes)
        bytes = limit.rlim_cur;
    return contained < bytes ? contained : bytes;
}

bool machine_has_avx2(void)
{
    const char *portable = getenv("KIBITZER_PORTABLE");
    if (portable && string_equal(portable, "1"))
        return false;
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

void *machine_reserve(size_t *bytes)
{
    enum { GRAIN = 1 << 16 };
    size_t most = machine_memory() / 2;
    for (size_t size = *bytes < most ? *bytes : most; (size -= size % GRAIN); size /= 2) {
        void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (block == MAP_FAILED)
            continue;
#ifdef MADV_HUGEPAGE
        madvise(block, size, MADV_HUGEPAGE);
#endif
        *bytes = size;
        return block;
    }
    return NULL;
}

void machine_release(void *block, size_t bytes)
{
    if (block)
        munmap(block, bytes);
}
