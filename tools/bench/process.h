/* Running whole commands, on files in a folder that goes away afterwards. */
#ifndef BENCH_PROCESS_H
#define BENCH_PROCESS_H

#include "bench.h"

#define WORK_FOLDER "out/bench-files"
#define IN(name) WORK_FOLDER "/" name

void work_folder_make(void);
void work_folder_remove(void);

/* Positions and faces only, to six decimals. */
void write_plain_obj(const painter_scene *scene, const char *path);

typedef struct process_cost {
    double ms, mebibytes, first_ms;
} process_cost;

/* Runs a command, and discards what it prints. */
process_cost run_process(const char *format, ...) PRINTF_LIKE(1);

/* Of three runs: the best time, the most memory, and the first's time. */
process_cost time_painter(const char *arguments);

#endif
