/* Work that is done in parallel, and whose results must be taken up in order. */
#ifndef BASE_PIPELINE_H
#define BASE_PIPELINE_H

#include "base/error.h"
#include "base/parallel.h"

typedef void pipeline_maker(void *context, size_t index, int worker);

/* False abandons the rest, and must leave its reason in the error. */
typedef bool pipeline_taker(void *context, size_t index);

/* Each index is taken as soon as it and those before it are made, by one worker at a time. The
 * others go on making, but only two results a worker can wait, and so those stay in the cache. */
bool pipeline_run(pool *workers, size_t count, pipeline_maker *make, pipeline_taker *take,
                  void *context, painter_error *error);

#endif
