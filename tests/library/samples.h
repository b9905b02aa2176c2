/* Scenes for the tests in this folder, which see nothing of painter but its public header. */
#ifndef LIBRARY_SAMPLES_H
#define LIBRARY_SAMPLES_H

#include <painter/painter.h>

#include <criterion/criterion.h>
#include <string.h>

/* Asserts that a call succeeds. Its last argument, the error, is added. */
#define must(function, ...)                                              \
    do {                                                                 \
        painter_error reason;                                            \
        cr_assert(function(__VA_ARGS__, &reason), "%s", reason.message); \
    } while (0)

painter_scene *scene_of(const char *statements);

/* From arrays, unlit, in 40x40 pixels: a red square over those from 10 to 29, in front of a blue
 * triangle that fills the picture. The centroid order gets the two the wrong way round. */
painter_scene *square_before_triangle(void);

#endif
