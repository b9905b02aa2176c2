/* A libFuzzer target for the reader of FUZZ_FORMAT. What loads is checked, and then rendered in
 * raster and vector, with options that depend on the input. */
#include "load/exports.h"
#include "load/soundness.h"
#include "scene/scene.h"

#include <stdio.h>
#include <unistd.h>

#ifndef FUZZ_FORMAT
#define FUZZ_FORMAT "obj"
#endif

enum { MOST_RENDERED = 3000 };

static void require(bool ok, const char *what)
{
    if (ok)
        return;
    fprintf(stderr, "fuzz: %s\n", what);
    abort();
}

static void write_file(const char *path, const char *bytes, size_t size)
{
    unlink(path); /* Truncating would wait for the disk. */
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, path);
}

/* No mutation would get past an archive's checksums, so the input is the XML: the model, a NUL, and
 * a slicer's settings. */
static void write_package(const char *bytes, size_t size)
{
    char *text = calloc(size + 2, 1);
    const char *settings = (char *)memcpy(text, bytes, size) + strnlen(bytes, size) + 1;
    require(export_archive("input.3mf",
                           (const char *[]){"3D/3dmodel.model", text,
                                            *settings ? "Metadata/model_settings.config" : NULL,
                                            settings, NULL}),
            "input.3mf");
    free(text);
}

/* Keeps the readers to the working folder, where a finding depends on no other file. */
static bool may_name_a_path(const char *bytes, size_t size)
{
    bool is_scene = strcmp(FUZZ_FORMAT, "scene") == 0;
    if (size == 0 || (!is_scene && strcmp(FUZZ_FORMAT, "obj") != 0))
        return false;
    bool everywhere = is_scene || (uint8_t)bytes[0] >= 0xfe, in_name = everywhere;
    for (size_t i = 0; i < size; i++) {
        in_name |= size - i >= 6 && strncasecmp(bytes + i, "mtllib", 6) == 0;
        if (in_name && (bytes[i] == '/' || bytes[i] == '\\'))
            return true;
        in_name &= everywhere || bytes[i] != '\n';
    }
    return bytes[0] == '\x1f'; /* Gzip hides them. */
}

static unsigned choose(uint64_t *bits, unsigned choices)
{
    *bits = key_hash(*bits + 1);
    return pair_high(*bits) % choices;
}

static painter_options varied_options(const painter_scene *scene, uint64_t bits)
{
    painter_options options = painter_scene_options(scene);
    options.width = 1 + (int)choose(&bits, 70);
    options.height = 1 + (int)choose(&bits, 40);
    if (choose(&bits, 4) == 0)
        return options;
    options.style = choose(&bits, PAINTER_STYLE_HIDDEN_LINE + 1);
    options.edges = choose(&bits, PAINTER_EDGES_FEATURE + 1);
    options.hidden = choose(&bits, PAINTER_HIDDEN_AUTO + 1);
    options.order = choose(&bits, 2) ? PAINTER_ORDER_EXACT : choose(&bits, PAINTER_ORDER_FILE + 1);
    options.projection = choose(&bits, PAINTER_ORTHOGRAPHIC + 1);
    options.lighting = choose(&bits, PAINTER_LIGHTING_NONE + 1);
    options.samples = 1 << 2 * choose(&bits, 3);
    options.cull = choose(&bits, 4) == 0;
    options.zoom = choose(&bits, 3) ? options.zoom : 1 + choose(&bits, 20);
    options.azimuth = choose(&bits, 2) ? options.azimuth : 45.0 * choose(&bits, 8);
    options.elevation = choose(&bits, 2) ? options.elevation : 45.0 * choose(&bits, 3);
    return options;
}

/* A refusal is no finding: the input may well ask for an impossible camera. */
static void render(const painter_scene *scene, uint64_t bits)
{
    painter_options options = varied_options(scene, bits);
    painter_renderer *renderer = painter_renderer_new(1, NULL);
    painter_format formats[] = {PAINTER_FORMAT_PNG,
                                choose(&bits, 2) ? PAINTER_FORMAT_SVG : PAINTER_FORMAT_PDF};
    painter_bytes bytes;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (painter_render_for(renderer, scene, &options, formats[i], NULL))
            require(painter_encode(renderer, formats[i], &bytes, NULL), "cannot encode");
    painter_renderer_free(renderer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *bytes = (const char *)data;
    if (may_name_a_path(bytes, size))
        return 0;
    if (strcmp(FUZZ_FORMAT, "3mf") == 0)
        write_package(bytes, size);
    else
        write_file("input." FUZZ_FORMAT, bytes, size);
    /* An OBJ finds this under its own name, and each reader skips the other's statements. */
    if (strcmp(FUZZ_FORMAT, "obj") == 0)
        write_file("input.mtl", bytes, size);

    painter_scene *scene = painter_scene_new(NULL);
    bool loaded = painter_scene_load(scene, "input." FUZZ_FORMAT, 1, NULL);
    require(!scene_flaw(scene), scene_flaw(scene));
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits = key_hash(bits + data[i]);
    if (loaded && scene->faces.count + scene->lines.count <= MOST_RENDERED)
        render(scene, bits);
    painter_scene_free(scene);
    return 0;
}
