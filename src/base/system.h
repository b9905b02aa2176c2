/* All that is particular to Linux, glibc or the format of object files. Elsewhere, each function
 * has a plainer form in POSIX, which may do less. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include <painter/front_end.h>

#include <time.h>

struct stat;

/* Builds a file into the program, from `name` up to `name_end`, where a NUL follows. `directive`
 * is INCLUDE_FILE("PATH"), or "" for no bytes. */
#ifdef __APPLE__
#define READ_ONLY_SECTION "__TEXT,__const"
#define SYMBOL_OF(name) "_" #name
#else
#define READ_ONLY_SECTION ".rodata"
#define SYMBOL_OF(name) #name
#endif
#define INCLUDE_FILE(path) ".incbin \"" path "\""
#define BUILD_IN(name, directive)                                                                 \
    __asm__(".pushsection " READ_ONLY_SECTION "\n" SYMBOL_OF(name) ": " directive "\n" SYMBOL_OF( \
        name##_end) ": .byte 0\n.popsection");                                                    \
    extern __attribute__((visibility("hidden"))) const char name[], name##_end[]
#define BYTES_OF(name) ((painter_bytes){name, (uintptr_t)name##_end - (uintptr_t)(name)})

/* The cores that the process may run on. */
int cores_allowed(void);

/* Asks for fewer page faults in a large array, unless the host takes huge pages back. */
void prefer_huge_pages(void *memory, size_t size);

/* Whether this is a virtual machine that hands free huge pages to its host, and keeps small ones
 * (free page reporting). Touching 48 MiB in huge pages then takes 1 ms just after another program
 * has freed them, but 95 ms a few seconds later; in small pages, always 17. `root` is as below. */
bool host_takes_back_huge_pages(const char *root);

/* Gives back the memory of a part of an array that will not be read again. */
void discard_pages(void *memory, size_t size);

/* Leaves the core to others for a small part of a millisecond. */
void sleep_briefly(void);

struct timespec modification_time(const struct stat *status);

/* For a forked child: closes all descriptors from `first` on, and asks to end with its parent. */
void leave_parent(int first);

/* How many cores' time the process's control groups allow it, rounded up; 0 for no limit. `root`
 * stands for "/", and is "" but in tests. */
int cpu_quota(const char *root);

/* The bytes of address space that the process has, or 0 if /proc does not say. */
size_t address_space_in_use(void);

enum { NO_DESCRIPTOR = -1, FOREIGN_DESCRIPTOR = -2 };

/* The open file that a path such as /dev/stdout or /dev/fd/3 stands for, through any links. */
int descriptor_named(const char *path);

/* Follows links to the last one's target, which need not exist. `target` has PATH_MAX bytes. */
bool follow_links(const char *path, char *target);

/* Goes on after a short write or a signal. A failure leaves its cause in errno. */
bool write_all(int descriptor, painter_bytes bytes);

/* As dlopen(), for a shared library that is in memory. */
void *library_from_bytes(painter_bytes image);

#endif
