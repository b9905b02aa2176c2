/* A point cloud as columns of numbers. No standard says what those after x, y and z are, so the
 * first rows are asked which three, if any, are a color. */
#include "base/pipeline.h"
#include "load/chunk.h"
#include "load/mesh_builder.h"
#include "load/tokens.h"

enum { MOST_COLUMNS = 12, ROWS_ASKED = 1000, MOST_HEADINGS = 20 };

typedef struct xyz_chunk {
    chunk bytes;
    vec3_array positions;
    index_array colors;
} xyz_chunk;

typedef struct xyz_reader {
    mesh_builder model;
    ARRAY(xyz_chunk) chunks;
    bool decimal_commas;
    int red;     /* Its column, or 0. */
    double byte; /* What one level of 255 is written as: 1, or 257 in 16 bits. */
} xyz_reader;

/* Returns how many numbers the row starts with. Blanks, commas or semicolons part them. */
SPECIALIZED int take_row(const xyz_reader *xyz, const char **cursor, int most, double *values)
{
    int count = 0;
    for (const char *end; count < most; *cursor = end) {
        const char *at = *cursor = skip_blanks(*cursor);
        at = count > 0 && (*at == ',' || *at == ';') ? skip_blanks(at + 1) : at;
        if ((end = number_scan(at, xyz->decimal_commas, true, &values[count])))
            count++;
        else if ((end = skip_non_finite(at)))
            values[count++] = NAN;
        else
            break;
    }
    return count;
}

/* Passes over headings and a count. Commas are decimal if something else parts the numbers. */
static const char *find_first_row(xyz_reader *xyz, const input *file)
{
    const char *at = file->start;
    for (int i = 0; i < MOST_HEADINGS && at < file->end; i++, at = next_line(at)) {
        double values[MOST_COLUMNS];
        size_t length = (size_t)(find_line_end(at) - at);
        for (int commas = !memchr(at, '.', length) && !memmem(at, length, ", ", 2); commas >= 0;
             commas--) {
            xyz->decimal_commas = commas && (memchr(at, ' ', length) || memchr(at, ';', length) ||
                                             memchr(at, '\t', length));
            if (take_row(xyz, &(const char *){at}, 3, values) == 3)
                return at;
        }
    }
    return NULL;
}

/* A normal has unit length, or is negative somewhere. An intensity may stand before the color or
 * after it; an alpha stands after, and is constant. */
static int find_red(const xyz_reader *xyz, const input *file, const char *at)
{
    bool possible[MOST_COLUMNS] = {[3] = true, [4] = true, [6] = true},
         direction[MOST_COLUMNS] = {[3] = true, [6] = true};
    double values[MOST_COLUMNS], seventh = NAN;
    bool has_alpha = true;
    for (int row = 0; row < ROWS_ASKED && at < file->end; row++, at = next_line(at)) {
        int count = take_row(xyz, &at, MOST_COLUMNS, values);
        for (int red = 3; count >= 3 && red <= 6; red++) {
            vec3 c = red + 3 <= count ? (vec3){values[red], values[red + 1], values[red + 2]}
                                      : (vec3){-1, -1, -1};
            bool whole = c.x == floor(c.x) && c.y == floor(c.y) && c.z == floor(c.z);
            possible[red] &= lesser(c.x, lesser(c.y, c.z)) >= 0 &&
                             greater(c.x, greater(c.y, c.z)) <= (whole ? 255 * xyz->byte : 1);
            direction[red] &= fabs(vec3_length(c) - 1) < 0.01;
        }
        if (count < 7)
            continue;
        has_alpha &= isnan(seventh) || values[6] == seventh;
        seventh = values[6];
        possible[4] &= count % 3 == 1;
    }
    bool third = possible[3] && !direction[3];
    return possible[4] && !(third && has_alpha) ? 4
           : third                              ? 3
           : possible[6] && !direction[6]       ? 6
                                                : 0;
}

static const char *parse_row(const xyz_reader *xyz, xyz_chunk *piece, const char *at)
{
    double values[MOST_COLUMNS];
    int red = xyz->red, count = take_row(xyz, &at, red + 3, values);
    if (count == 0 && (ends_statement(*at) || *at == '/'))
        return at;
    if (count < 3)
        return FAIL_CHUNK(&piece->bytes, at, "a point needs three numbers, x, y and z");
    uint32_t color =
        red && count == red + 3
            ? own_color((painter_color){values[red] / xyz->byte, values[red + 1] / xyz->byte,
                                        values[red + 2] / xyz->byte})
            : 0;
    return array_push(&piece->positions, (vec3){values[0], values[1], values[2]}) &&
                   (!red || array_push(&piece->colors, color))
               ? at
               : FAIL_CHUNK_MEMORY(&piece->bytes);
}

static void parse_chunk(void *context, size_t index, int worker)
{
    (void)worker;
    const xyz_reader *xyz = context;
    xyz_chunk piece = xyz->chunks.items[index];
    for (const char *at = piece.bytes.start;
         at < piece.bytes.end && (at = parse_row(xyz, &piece, at));)
        at = next_line(at);
    xyz->chunks.items[index] = piece;
}

static bool take_chunk(void *context, size_t index)
{
    xyz_reader *xyz = context;
    mesh_builder *model = &xyz->model;
    xyz_chunk *piece = &xyz->chunks.items[index];
    bool ok =
        chunk_check(&piece->bytes, model->load, true) &&
        check_room(model->load, model->positions.count + piece->positions.count, 0) &&
        ((array_append(&model->positions, piece->positions.items, piece->positions.count) &&
          array_append(&model->attributes.colors, piece->colors.items, piece->colors.count)) ||
         FAIL_MEMORY(model->load->error));
    array_free(&piece->positions);
    array_free(&piece->colors);
    input_release_until(&model->load->file, piece->bytes.end);
    return ok;
}

static bool assemble(xyz_reader *xyz)
{
    loader *load = xyz->model.load;
    const input *file = &load->file;
    if (!input_prepare_text(&load->file, load->error))
        return false;
    const char *first = find_first_row(xyz, file);
    if (!first)
        return FAIL_AT(file, NULL, load->error,
                       "no line starts with x, y and z; the XYZ of chemistry is another format");
    xyz->byte = 1;
    if (!(xyz->red = find_red(xyz, file, first))) {
        xyz->byte = 257;
        xyz->red = find_red(xyz, file, first);
    }
    for (const char *at = first, *end; at < file->end; at = end) {
        end = chunk_end_at_line(file, at, CHUNK_BYTES);
        if (!array_push(&xyz->chunks, (xyz_chunk){.bytes = {.start = at, .end = end}}))
            return FAIL_MEMORY(load->error);
    }
    return (array_reserve(&xyz->model.positions, count_to_expect(input_size(file) / 20)) ||
            FAIL_MEMORY(load->error)) &&
           pipeline_run(load->workers, xyz->chunks.count, parse_chunk, take_chunk, xyz,
                        load->error) &&
           builder_start_part(&xyz->model, span_of("")) && builder_add_cloud(&xyz->model) &&
           builder_finish(&xyz->model);
}

bool read_xyz(loader *load)
{
    xyz_reader xyz = {.model = builder_begin(load)};
    xyz.model.any_out_of_range = true;
    bool ok = assemble(&xyz);
    for (size_t i = 0; i < xyz.chunks.count; i++) {
        array_free(&xyz.chunks.items[i].positions);
        array_free(&xyz.chunks.items[i].colors);
    }
    array_free(&xyz.chunks);
    builder_free(&xyz.model);
    return ok;
}
