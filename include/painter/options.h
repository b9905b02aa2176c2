/* What a picture is to look like: its size, camera, style, order and lighting. */
#ifndef PAINTER_OPTIONS_H
#define PAINTER_OPTIONS_H

#include <painter/types.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum painter_projection { PAINTER_PERSPECTIVE, PAINTER_ORTHOGRAPHIC } painter_projection;

typedef enum painter_style {
    PAINTER_STYLE_SHADED,     /* Lit faces. */
    PAINTER_STYLE_SOLID,      /* Unlit faces with outlines. */
    PAINTER_STYLE_WIREFRAME,  /* Every edge, and no faces. */
    PAINTER_STYLE_HIDDEN_LINE /* The edges that no face hides, and no faces. */
} painter_style;

typedef enum painter_edges {
    PAINTER_EDGES_AUTO, /* All; but if shaded, none, or feature for hidden ones to be dashed. */
    PAINTER_EDGES_NONE,
    PAINTER_EDGES_ALL,    /* The sides of the input's polygons. */
    PAINTER_EDGES_FEATURE /* Silhouettes, borders, creases, and where faces cross. */
} painter_edges;

typedef enum painter_hidden {
    PAINTER_HIDDEN_NONE,
    PAINTER_HIDDEN_DASHED,
    PAINTER_HIDDEN_AUTO /* Dashed, unless they would crowd the picture. */
} painter_hidden;

typedef enum painter_order {
    PAINTER_ORDER_EXACT,    /* The centroid sort, repaired wherever it is wrong. */
    PAINTER_ORDER_CENTROID, /* The classic sort by mean depth, with all its faults. */
    PAINTER_ORDER_NEAREST,  /* By the nearest corner. */
    PAINTER_ORDER_FARTHEST, /* By the farthest corner. */
    PAINTER_ORDER_FILE,     /* Unsorted. */
    PAINTER_ORDER_RAYCAST,  /* No painting: a ray a sample, with true spheres. Only for pixels. */
    PAINTER_ORDER_NEWELL,   /* By the farthest corner, then swapped or split where that is wrong. */
    PAINTER_ORDER_BSP,      /* Split into a BSP tree, which is walked far to near. */
    PAINTER_ORDER_ZBUFFER   /* No sort: a float of depth for each sample. Only for pixels. */
} painter_order;

typedef enum painter_lighting {
    PAINTER_LIGHTING_HALF_LAMBERT,
    PAINTER_LIGHTING_LAMBERT,
    PAINTER_LIGHTING_PHONG,
    PAINTER_LIGHTING_NONE
} painter_lighting;

typedef enum painter_term {
    PAINTER_TERM_ALL,
    PAINTER_TERM_AMBIENT,
    PAINTER_TERM_DIFFUSE,
    PAINTER_TERM_SPECULAR
} painter_term;

typedef enum painter_palette {
    PAINTER_PALETTE_AUTO, /* Gray, unless the scene or the options have colors. */
    PAINTER_PALETTE_GRAY,
    PAINTER_PALETTE_COLOR
} painter_palette;

typedef enum painter_shading {
    PAINTER_SHADING_FLAT,  /* One normal and one color for each polygon. */
    PAINTER_SHADING_SMOOTH /* Normals and vertex colors vary across a face. */
} painter_shading;

/* What one of a model's units stands for. */
typedef enum painter_units {
    PAINTER_UNITS_AUTO, /* Millimeters, until a file that has a unit is loaded. */
    PAINTER_UNITS_MM,
    PAINTER_UNITS_CM,
    PAINTER_UNITS_M,
    PAINTER_UNITS_IN,
    PAINTER_UNITS_FT,
    PAINTER_UNITS_UM
} painter_units;

/* Which side of a plane is cut away. */
typedef enum painter_section {
    PAINTER_SECTION_NONE,
    PAINTER_SECTION_EYE_SIDE,
    PAINTER_SECTION_NORMAL_SIDE /* The one that the normal points to, wherever the eye is. */
} painter_section;

/* Start from painter_options_default() or painter_scene_options(). Where a field says "or NAN",
 * NAN (in a vector's or color's first member) leaves the choice to painter. */
typedef struct painter_options {
    int width, height;         /* In pixels. */
    painter_vec3 eye, target;  /* Or NAN, to fit the scene. */
    double azimuth, elevation; /* Or NAN. They turn the eye about the target. */
    double zoom;               /* 2 halves the distance to the target. */
    painter_vec3 up;           /* Or NAN. */
    double fov;                /* The vertical field of view. */
    painter_projection projection;
    painter_style style;
    painter_edges edges;
    double crease_angle; /* Faces that bend more than this make a feature edge. */
    painter_hidden hidden;
    double line_width;        /* In pixels. */
    painter_color line_color; /* Or NAN, for one that shows against the background. */
    painter_order order;
    double coplanar_tolerance;
    double step;   /* Paints only this many faces, from the start of the sort. Or NAN for all. */
    double marked; /* How many of the last of those are tinted. */
    bool cull;     /* Skips faces whose corners run clockwise in the picture. */
    painter_lighting lighting;
    painter_term term;
    painter_palette palette;
    painter_color color;      /* Of faces without a material. */
    painter_color background; /* Or NAN, for a transparent one. */
    int samples;              /* A pixel: 1, 4 or 16. */
    double seam; /* In a drawing, the width of the underlay that closes seams: see painter_layer. */
    int decimals; /* Of a drawing's coordinates, from 0 to 4. */
    painter_shading shading;
    bool textures;
    bool shadows;
    bool show_cuts;    /* Draws where the order splits faces. */
    bool ground;       /* A floor that shows only the model's shadow. It implies shadows. */
    double point_size; /* In pixels; or NAN, for one that suits their number. */

    /* In millimeters, or 0. Set them as "size", which also gives the width and height in points.
     * They count for as long as those agree with them, and all other widths are then in points. */
    double paper_width, paper_height;
    double dpi;   /* Of an image on paper. */
    double scale; /* A length on the paper over that in the model; or NAN, to fit. */
    painter_units units;
    painter_section section;
    painter_vec3 section_point; /* Or NAN, for the middle of the scene. */
    painter_vec3 section_normal;
    double explode;   /* 1 doubles each object's distance from the middle of the scene. */
    bool first_angle; /* For painter_draft(). */
    char hide[511];   /* The names of objects to leave out, each followed by a newline. */
} painter_options;

painter_options painter_options_default(void);

/* Sets an option from text, as in painter_options_set(&options, "size", "800x600", NULL).
 * A flag takes NULL, "on" or "off". Setting "eye" forgets the azimuth, elevation and zoom.
 * "view" sets the two angles and the projection, and "hide" adds a name. */
bool painter_options_set(painter_options *options, const char *name, const char *value,
                         painter_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
