#include "models.h"

enum { MATERIALS = 5 };

void model_save(const char *name, model_writer *write, int count, const char *finish)
{
    FILE *obj = fopen(text_of(IN("%s.obj"), name).text, "w"),
         *mtl = fopen(text_of(IN("%s.mtl"), name).text, "w");
    require(obj && mtl, name);
    for (int i = 0; i < MATERIALS; i++)
        fprintf(mtl, "newmtl m%d\nKd %g %g 0.5\n%s\n", i, 0.9 - 0.2 * i, 0.2 + 0.1 * i, finish);
    fprintf(obj, "mtllib %s.mtl\n", name);
    write(obj, count);
    require(fclose(obj) == 0 && fclose(mtl) == 0, name);
}

static void start_part(FILE *obj, int number)
{
    fprintf(obj, "o part%d\nusemtl m%d\n", number, number % MATERIALS);
}

static void put_vertex(FILE *obj, vec3 at)
{
    fprintf(obj, "v %.9g %.9g %.9g\n", at.x, at.y, at.z);
}

static void put_box(FILE *obj, vec3 low, vec3 size)
{
    for (int i = 0; i < 8; i++)
        put_vertex(
            obj, vec3_add(low, (vec3){i & 4 ? size.x : 0, i & 2 ? size.y : 0, i & 1 ? size.z : 0}));
    fputs("f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\nf -8 -6 -2 -4\n"
          "f -7 -3 -1 -5\n",
          obj);
}

/* One element with the vertices from `first` to `last`. */
static void put_run(FILE *obj, char kind, int first, int last)
{
    fputc(kind, obj);
    for (int i = first; i != last; i += last > first ? 1 : -1)
        fprintf(obj, " %d", i);
    fprintf(obj, " %d\n", last);
}

static vec3 cell_of_grid(int number, int side)
{
    int x = number / side / side, y = number / side % side;
    return (vec3){x, y, number % side};
}

void write_bars(FILE *obj, int count)
{
    int side = (int)round(sqrt(count / 12.0));
    uint64_t seed = 1;
    for (int part = 0; part < MATERIALS; part++) {
        start_part(obj, part);
        for (int i = part; i < side * side; i += MATERIALS) {
            vec3 cell = cell_of_grid(i, side);
            double away = hypot(cell.y / side - 0.5, cell.z / side - 0.5);
            double height = 0.4 * exp(-10 * away * away) + random_between(&seed, 0, 0.05);
            put_box(obj, (vec3){cell.y, 0, cell.z}, (vec3){1, side * height, 1});
        }
    }
}

void write_voxels(FILE *obj, int count)
{
    int side = (int)round(cbrt(count / 7.2));
    for (int part = 0; part < MATERIALS; part++) {
        uint64_t seed = 1;
        start_part(obj, part);
        for (int i = 0, filled = 0; i < side * side * side; i++)
            if (random_between(&seed, 0, 1) < 0.6 && filled++ % MATERIALS == part)
                put_box(obj, cell_of_grid(i, side), (vec3){1, 1, 1});
    }
}

/* The vertices of a prism's two ends, and its walls. Every other pair of corners stands out. */
static void put_walls(FILE *obj, int sides, double teeth)
{
    start_part(obj, 0);
    for (int i = 0; i < 2 * sides; i++) {
        point at = point_on_circle(360.0 * (i % sides) / sides);
        double radius = i % sides & 2 ? 1 + teeth : 1;
        put_vertex(obj, (vec3){radius * at.x, i < sides ? 0 : 0.5, radius * at.y});
    }
    for (int i = 1; i <= sides; i++) {
        int next = i % sides + 1;
        fprintf(obj, "f %d %d %d\nf %d %d %d\n", i, i + sides, next + sides, i, next + sides, next);
    }
}

void write_fan(FILE *obj, int count)
{
    int sides = count / 4;
    put_walls(obj, sides, 0);
    for (int i = 2; i < sides; i++)
        fprintf(obj, "f 1 %d %d\nf %d %d %d\n", i, i + 1, sides + 1, sides + i + 1, sides + i);
}

void write_gear(FILE *obj, int count)
{
    int sides = count / 4;
    put_walls(obj, sides, 0.05);
    put_run(obj, 'f', 1, sides);
    put_run(obj, 'f', 2 * sides, sides + 1);
}

void write_coincident(FILE *obj, int count)
{
    start_part(obj, 0);
    for (int i = 0; i < count; i++)
        fputs("v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n", obj);
}

void write_truss(FILE *obj, int count)
{
    const double thin = 0.015;
    const vec3 beams[] = {{1, thin, thin}, {thin, 1, thin}, {thin, thin, 1}};
    int side = (int)round(cbrt(count / 36.0));
    for (int axis = 0; axis < 3; axis++) {
        start_part(obj, axis);
        for (int i = 0; i < side * side * side; i++)
            put_box(obj, cell_of_grid(i, side), beams[axis]);
    }
}

void write_sheets(FILE *obj, int count)
{
    for (int i = 0; i < count / 2; i++) {
        start_part(obj, i);
        for (int k = 0; k < 4; k++)
            put_vertex(obj, (vec3){k >= 2, 2.0 * i / count, k == 1 || k == 2});
        put_run(obj, 'f', -4, -1);
    }
}

void write_parts(FILE *obj, int count)
{
    uint64_t seed = 1;
    for (int i = 0; i < count / 12; i++) {
        start_part(obj, i);
        put_box(obj, random_vector(&seed, cbrt(count / 12.0)), (vec3){0.7, 0.7, 0.7});
    }
}

void write_terrain(FILE *obj, int count)
{
    int side = (int)round(sqrt(count / 2.0)) + 1;
    uint64_t seed = 1;
    start_part(obj, 0);
    for (int i = 1; i <= side * side; i++) {
        vec3 at = vec3_scale(cell_of_grid(i - 1, side), 1.0 / side);
        double height = 0.1 * sin(9 * at.y) * cos(7 * at.z) + random_between(&seed, 0, 0.3 / side);
        put_vertex(obj, (vec3){at.y, height, at.z});
        fprintf(obj, "vt %.6f %.6f\n", at.y, at.z);
        if (at.y > 0 && at.z > 0)
            fprintf(obj, "f %d/%d %d/%d %d/%d %d/%d\n", i, i, i - 1, i - 1, i - side - 1,
                    i - side - 1, i - side, i - side);
    }
}

void write_walk(FILE *obj, int count)
{
    uint64_t seed = 1;
    vec3 at = {0, 0, 0};
    for (int i = 0; i <= count; i++)
        put_vertex(obj, at = vec3_add(at, random_vector(&seed, 1 / sqrt(count))));
    put_run(obj, 'l', 1, count + 1);
    put_box(obj, (vec3){-0.2, -0.2, -0.2}, (vec3){0.4, 0.4, 0.4});
}

void write_cloud(FILE *obj, int count)
{
    uint64_t seed = 1;
    for (int i = 0; i < count; i++)
        put_vertex(obj, random_vector(&seed, i % 2 ? 1 : 0.001));
    put_run(obj, 'p', 1, count);
}
