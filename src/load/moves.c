#include "load/moves.h"

#include "scene/place.h"

#include <limits.h>
#include <stdio.h>

/* An object answers to its name, its part's, and "name/part". */
enum { NAMES_AN_OBJECT = 3 };

static bool enter_name(moves *shifts, const char *name, bool applies)
{
    const uint32_t *known = name_map_find(&shifts->names, span_of(name));
    uint32_t total = !applies ? 0 : known ? *known : (uint32_t)shifts->totals.count;
    return array_push(&shifts->of_objects, total) &&
           (!applies || known ||
            (name_map_put(&shifts->names, span_of(name), total) &&
             array_push(&shifts->totals, (vec3){0, 0, 0})));
}

static bool enter_objects(moves *shifts, const painter_scene *scene)
{
    bool ok = array_push(&shifts->totals, (vec3){0, 0, 0});
    for (size_t i = 0; ok && i < scene->objects.count; i++) {
        const char *name = scene_text(scene, scene->objects.items[i].name);
        const char *part = scene_text(scene, scene->objects.items[i].part);
        char both[PATH_MAX];
        snprintf(both, sizeof both, "%s/%s", name, part);
        ok = enter_name(shifts, name, true) &&
             enter_name(shifts, part, *part && strcmp(part, name) != 0) &&
             enter_name(shifts, both, *part);
    }
    return ok;
}

bool moves_find(moves *shifts, const painter_scene *scene, const char *name, vec3 **total)
{
    if (shifts->totals.count == 0 && !enter_objects(shifts, scene))
        return false;
    const uint32_t *known = name_map_find(&shifts->names, span_of(name));
    *total = known ? &shifts->totals.items[*known] : NULL;
    return true;
}

void moves_apply(const moves *shifts, painter_scene *scene)
{
    for (size_t i = 0; i < shifts->of_objects.count; i += NAMES_AN_OBJECT) {
        placement where = UNMOVED;
        for (size_t k = i; k < i + NAMES_AN_OBJECT; k++)
            where.at = vec3_add(where.at, shifts->totals.items[shifts->of_objects.items[k]]);
        if (!vec3_equal(where.at, UNMOVED.at))
            object_place(scene, i / NAMES_AN_OBJECT, &where);
    }
}

void moves_free(moves *shifts)
{
    name_map_free(&shifts->names);
    array_free(&shifts->totals);
    array_free(&shifts->of_objects);
}
