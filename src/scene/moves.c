#include "scene/moves.h"

#include "scene/place.h"

#include <fnmatch.h>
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
             array_push(&shifts->totals, (move){0})));
}

static bool enter_objects(moves *shifts, const painter_scene *scene)
{
    bool ok = array_push(&shifts->totals, (move){0});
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

static void add_move(move *total, move added)
{
    total->shift = vec3_add(total->shift, added.shift);
    total->hides |= added.hides;
}

/* An object may match by several of its names, which only hiding can bear. */
static bool hide_matches(moves *shifts, const char *pattern)
{
    const name_map *names = &shifts->names;
    bool found = false;
    for (size_t i = 0; i < names->entries.count; i++) {
        named own = names->entries.items[i];
        char name[PATH_MAX];
        span_copy((span){names->text.items + own.start, own.length}, name, sizeof name);
        if (fnmatch(pattern, name, FNM_NOESCAPE) == 0)
            found = shifts->totals.items[own.number].hides = true;
    }
    return found;
}

bool moves_add(moves *shifts, const painter_scene *scene, const char *name, move asked, bool *found)
{
    if (shifts->totals.count == 0 && !enter_objects(shifts, scene))
        return false;
    const uint32_t *known = name_map_find(&shifts->names, span_of(name));
    if (known)
        add_move(&shifts->totals.items[*known], asked);
    *found = known || (asked.hides && hide_matches(shifts, name));
    return true;
}

move moves_of_object(const moves *shifts, size_t index)
{
    move total = {0};
    for (size_t k = 0; shifts->of_objects.count > 0 && k < NAMES_AN_OBJECT; k++)
        add_move(&total,
                 shifts->totals.items[shifts->of_objects.items[NAMES_AN_OBJECT * index + k]]);
    return total;
}

void moves_apply(const moves *shifts, painter_scene *scene)
{
    for (size_t i = 0; i < shifts->of_objects.count / NAMES_AN_OBJECT; i++) {
        move total = moves_of_object(shifts, i);
        placement where = UNMOVED;
        where.at = total.shift;
        if (!vec3_equal(where.at, UNMOVED.at))
            object_place(scene, i, &where);
        scene->objects.items[i].hidden |= total.hides;
    }
}

void moves_free(moves *shifts)
{
    name_map_free(&shifts->names);
    array_free(&shifts->totals);
    array_free(&shifts->of_objects);
}
