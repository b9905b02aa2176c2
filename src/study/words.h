#ifndef STUDY_WORDS_H
#define STUDY_WORDS_H

#include "scene/scene.h"

painter_text order_name(painter_order order);

/* What an order sorts by: "centroid", "nearest corner" and so on. */
const char *order_key_name(painter_order order);

/* With thousands parted by commas. */
painter_text count_text(size_t count);

/* A percentage that is never rounded to none or all unless it is. */
painter_text share_text(size_t part, size_t whole);
painter_text wrong_share_text(const painter_sweep_view *v);

#endif
