#include "scene/assembly.h"

#include "scene/moves.h"
#include "scene/place.h"

static bool find_hidden(moves *asked, const painter_scene *scene, const painter_options *options,
                        painter_error *error)
{
    char names[sizeof options->hide];
    memcpy(names, options->hide, sizeof names);
    for (char *rest = names; rest && *rest;) {
        const char *name = strsep(&rest, "\n");
        bool found;
        if (!moves_add(asked, scene, name, (move){.hides = true}, &found))
            return FAIL_MEMORY(error);
        if (!found)
            return scene_refuse_name(scene, false, name, PAINTER_BAD_OPTION, error);
    }
    return true;
}

/* The middle is that of all objects, so that hiding one does not move the others. */
static void explode(painter_scene *scene, size_t index, vec3 middle, double factor)
{
    vec3 lower, upper;
    placement where = UNMOVED;
    if (factor == 0 || !painter_scene_object_bounds(scene, index, &lower, &upper))
        return;
    where.at = vec3_scale(vec3_sub(vec3_scale(vec3_add(lower, upper), 0.5), middle), factor);
    object_place(scene, index, &where);
}

static bool copy_unhidden(remake *made, const painter_options *options, painter_error *error)
{
    const painter_scene *source = made->source;
    moves asked = {0};
    bool ok = find_hidden(&asked, source, options, error);
    for (size_t i = 0; ok && i < source->objects.count; i++) {
        bool hidden = source->objects.items[i].hidden || moves_of_object(&asked, i).hides;
        ok = (hidden ? remake_leave_out_object : remake_copy_object)(made, i) || FAIL_MEMORY(error);
    }
    moves_free(&asked);
    return ok;
}

bool assembly_make(remake *made, const painter_scene *source, const painter_options *options,
                   painter_error *error)
{
    remake_begin(made, source);
    bool ok = source->has_hidden || *options->hide ? copy_unhidden(made, options, error)
                                                   : remake_take_all(made) || FAIL_MEMORY(error);
    for (size_t i = 0; ok && i < source->objects.count; i++)
        explode(&made->scene, i, scene_middle(source), options->explode);
    if (!ok || !scene_check(&made->scene, 0, error))
        return false;
    scene_commit(&made->scene, NULL);
    return made->scene.vertices.count > 0 || FAIL_OPTION(error, "every object is hidden");
}
