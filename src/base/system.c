#include "base/system.h"

#include "base/text.h"

#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <malloc.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

/* Reads the first two whole numbers of a small file. One that is missing, or a word, is 0. */
static void read_numbers(const char *folder, const char *name, long numbers[2])
{
    char path[PATH_MAX + NAME_MAX], line[128] = "", *rest;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file && !fgets(line, sizeof line, file))
        line[0] = '\0';
    if (file)
        fclose(file);
    numbers[0] = strtol(line, &rest, 10);
    numbers[1] = strtol(rest, NULL, 10);
}

/* Version 2 has the quota and its period in one file, and version 1 in two. */
static double quota_of_group(const char *folder, bool version_2)
{
    long quota[2], period[2];
    read_numbers(folder, version_2 ? "cpu.max" : "cpu.cfs_quota_us", quota);
    if (quota[0] <= 0)
        return INFINITY;
    if (!version_2)
        read_numbers(folder, "cpu.cfs_period_us", period);
    return (double)quota[0] / (double)(version_2 ? quota[1] : period[0]);
}

/* A group is bound by all above it. In a container, only the top of its path may be there. */
static double least_quota(const char *root, const char *controllers, const char *group)
{
    char folder[PATH_MAX];
    size_t top = strlen(root) + strlen("/sys/fs/cgroup/") + strlen(controllers);
    snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s/", root, controllers, group);
    double least = INFINITY;
    for (char *slash; (slash = strrchr(folder, '/')) && (size_t)(slash - folder) >= top;) {
        *slash = '\0';
        least = fmin(least, quota_of_group(folder, !*controllers));
    }
    return least;
}

int cpu_quota(const char *root)
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    double least = INFINITY;
    while (groups && fgets(line, sizeof line, groups)) {
        char *rest = line; /* As in "4:cpu,cpuacct:/jobs/7", or "0::/jobs/7" in version 2. */
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        if (group && (!*controllers || strstr(controllers, "cpu")))
            least = fmin(least, least_quota(root, controllers, group));
    }
    if (groups)
        fclose(groups);
    return least < INT_MAX ? (int)ceil(least) : 0;
}

size_t address_space_in_use(void)
{
    long pages[2];
    read_numbers("/proc/self", "statm", pages);
    return (size_t)pages[0] * (size_t)sysconf(_SC_PAGESIZE);
}

enum { MOST_LINKS = 40 };

/* Turns the path of a link into that of its target. False if it is no link. */
static bool follow_link(char path[PATH_MAX])
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    if (length <= 0)
        return false;
    size_t kept = target[0] == '/' ? 0 : (size_t)(last_part_of(path) - path);
    span_copy((span){target, (size_t)length}, path + kept, PATH_MAX - kept);
    return true;
}

bool follow_links(const char *path, char *target)
{
    span_copy(span_of(path), target, PATH_MAX);
    for (int links = 0; links < MOST_LINKS; links++)
        if (!follow_link(target))
            return true;
    errno = ELOOP;
    return false;
}

int descriptor_named(const char *path)
{
    char step[PATH_MAX], folder[PATH_MAX], real[PATH_MAX], own[PATH_MAX];
    span_copy(span_of(path), step, sizeof step);
    for (int links = 0; links < MOST_LINKS; links++) {
        char *end, *name = last_part_of(step);
        long number = strtol(name, &end, 10);
        snprintf(folder, sizeof folder, "%.*s.", (int)(name - step), step);
        bool is_number = end > name && !*end && number >= 0 && realpath(folder, real);
        if (is_number && strcmp(real, "/dev/fd") == 0)
            return (int)number;
        if (is_number && fnmatch("/proc/*/fd", real, 0) == 0)
            return realpath("/proc/self/fd", own) && strcmp(real, own) == 0 ? (int)number
                                                                            : FOREIGN_DESCRIPTOR;
        if (!follow_link(step))
            break;
    }
    return NO_DESCRIPTOR;
}

bool write_all(int descriptor, painter_bytes bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t written = write(descriptor, (const char *)bytes.data + done, bytes.size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

static void close_each_from(int first)
{
    enum { MOST_TRIED = 1 << 16 };
    for (int descriptor = first; descriptor < MOST_TRIED; descriptor++)
        close(descriptor);
}

/* The order is the logarithm of the least block that is handed back, in pages of the usual size.
 * With no host to take any, it is out of range. */
bool host_takes_back_huge_pages(const char *root)
{
    enum { HUGE_PAGE_ORDER = 9 };
    long order[2];
    read_numbers(root, "sys/module/page_reporting/parameters/page_reporting_order", order);
    return order[0] == HUGE_PAGE_ORDER;
}

void sleep_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
}

#ifdef __linux__

int cores_allowed(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void prefer_huge_pages(void *memory, size_t size)
{
    enum { UNKNOWN, WORTH_IT, COSTLY };
    static atomic_int verdict;
    if (verdict == UNKNOWN)
        verdict = host_takes_back_huge_pages("") ? COSTLY : WORTH_IT;
    size_t into_page = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
    if (verdict == WORTH_IT)
        madvise((char *)memory - into_page, size + into_page, MADV_HUGEPAGE);
}

void discard_pages(void *memory, size_t size)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE), before = -(uintptr_t)memory % page;
    if (size >= before + page)
        madvise((char *)memory + before, (size - before) / page * page, MADV_DONTNEED);
}

void leave_parent(int first)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (syscall(SYS_close_range, first, ~0U, 0) != 0)
        close_each_from(first);
}

void *library_from_bytes(painter_bytes image)
{
    int descriptor = memfd_create("painter", MFD_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    void *library = NULL;
    if (write_all(descriptor, image))
        library = dlopen(text_of("/proc/self/fd/%d", descriptor).text, RTLD_NOW);
    /* The loader knows a library by its path, so no other may come to have this one. */
    if (!library)
        close(descriptor);
    return library;
}

#else

int cores_allowed(void)
{
    return (int)fmax((double)sysconf(_SC_NPROCESSORS_ONLN), 1);
}

void prefer_huge_pages(void *memory, size_t size)
{
    (void)memory, (void)size;
}

void discard_pages(void *memory, size_t size)
{
    (void)memory, (void)size;
}

void leave_parent(int first)
{
    close_each_from(first);
}

void *library_from_bytes(painter_bytes image)
{
    char path[] = "/tmp/painter-XXXXXX";
    int descriptor = mkstemp(path);
    if (descriptor < 0)
        return NULL;
    bool written = write_all(descriptor, image);
    void *library = close(descriptor) == 0 && written ? dlopen(path, RTLD_NOW) : NULL;
    unlink(path);
    return library;
}

#endif

struct timespec modification_time(const struct stat *status)
{
#ifdef __APPLE__
    return status->st_mtimespec;
#else
    return status->st_mtim;
#endif
}

/* Left to adapt, glibc moves large arrays into its heap, where they leave holes, and hands small
 * ones back only to fault them in again. This saves 7% of the time for a million faces in SVG. */
void painter_tune_allocator(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
}
