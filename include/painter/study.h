/* Studying the algorithm: comparisons, and where an order goes wrong. */
#ifndef PAINTER_STUDY_H
#define PAINTER_STUDY_H

#include <painter/output.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* A captioned page of pictures. Each function that makes one leaves it for painter_encode(). */
typedef struct painter_sheet {
    painter_format format; /* PNG, SVG or PDF. */
    int width, height;     /* Of the whole page, or 0 to suit its contents. Any paper in the options
                              takes their place. */
} painter_sheet;

/* Makes a panel for each value of one or two `variations`, such as "order=exact,centroid". Values
 * that hold commas are parted by semicolons. With none, it shows the wireframe, solid and shaded
 * styles. The options' size gives the panels their shape. Fitted cameras share one scale. */
bool painter_compare(painter_renderer *renderer, const painter_scene *scene,
                     const painter_options *options, const char *const *variations, size_t count,
                     painter_sheet sheet, painter_error *error);

typedef struct painter_pieces {
    size_t faces;  /* The triangles that the order was given. */
    size_t pieces; /* How many it made of them: the same number, unless it cuts. */
} painter_pieces;

/* Counts the pieces that the order cuts the scene into; for the exact one, those of a drawing. */
bool painter_count_pieces(painter_renderer *renderer, const painter_scene *scene,
                          const painter_options *options, painter_pieces *count,
                          painter_error *error);

/* ---- Faults ---- */

typedef enum painter_fault_kind {
    PAINTER_FAULT_MISORDERED, /* Another order would do. */
    PAINTER_FAULT_CROSSING,   /* The faces pass through each other. */
    PAINTER_FAULT_CYCLE,      /* No order of whole faces is right. */
    PAINTER_FAULT_COPLANAR,   /* The later should show. */
    PAINTER_FAULT_KINDS
} painter_fault_kind;

typedef struct painter_fault_face {
    uint32_t triangle; /* Its place in the scene, from 0. Names count from 1. */
    size_t object;
    double depth; /* Of its centroid, along the view, in the scene's units. */
    double key;   /* The depth that the order sorts it by. */
} painter_fault_face;

/* One face painted over faces of one object that should show. */
typedef struct painter_fault {
    painter_fault_kind kind;
    painter_fault_face shown;
    painter_fault_face hidden; /* The most plainly wrong of the hidden faces. */
    size_t hidden_faces;
    double deepest; /* Of their centroids. */
    size_t pixels;
    int x, y; /* A pixel near the middle of those where `hidden` should show. */
} painter_fault;

/* A pixel is wrong when its center shows another face than in the exact order. */
typedef struct painter_report {
    painter_order order;
    int width, height;
    size_t covered_pixels, wrong_pixels;
    size_t pixels_of_kind[PAINTER_FAULT_KINDS];
    painter_fault *faults; /* Largest first. The report owns these and the marks. */
    size_t fault_count;
    uint8_t *marks; /* For each pixel: 0 if it is right, or else 1 plus the kind. */
    painter_pieces pieces;
} painter_report;

/* Finds where the options' order goes wrong. Release the result with painter_report_free(). */
painter_report *painter_explain(painter_renderer *renderer, const painter_scene *scene,
                                const painter_options *options, painter_error *error);
void painter_report_free(painter_report *report);

/* The words of a report. */
const char *painter_fault_kind_name(painter_fault_kind kind);
const char *painter_fault_kind_meaning(painter_fault_kind kind);
painter_text painter_object_name(const painter_scene *scene, size_t object); /* "chair/seat" */
painter_text painter_report_summary(const painter_report *report);
painter_text painter_fault_face_name(const painter_scene *scene, painter_fault_face face);

/* What `move` calls the object of one of a fault's faces: its part, if both are of one model. */
painter_text painter_fault_object_name(const painter_scene *scene, const painter_fault *fault,
                                       painter_fault_face face);
painter_text painter_fault_cure(const painter_scene *scene, const painter_report *report,
                                const painter_fault *fault);

/* Shows the report that painter_explain() gave for these options: the wrong picture, the right one,
 * the wrong pixels, and the largest fault from the side. */
bool painter_explain_sheet(painter_renderer *renderer, const painter_scene *scene,
                           const painter_options *options, const painter_report *report,
                           painter_sheet sheet, painter_error *error);

/* ---- Sweeps ---- */

typedef struct painter_sweep_view {
    double azimuth;
    size_t covered_pixels, wrong_pixels;
    double wrong_share;
} painter_sweep_view;

typedef struct painter_sweep {
    painter_sweep_view *views; /* The caller's array. */
    size_t count;
    size_t best, worst;
} painter_sweep;

/* Fills in a sweep's views, evenly around the target from azimuth 0, framed as a turntable is. */
bool painter_sweep_run(painter_renderer *renderer, const painter_scene *scene,
                       const painter_options *options, painter_sweep *sweep, painter_error *error);

painter_text painter_sweep_summary(const painter_sweep *sweep);

/* Plots the wrong share against the azimuth, beside the best and the worst view. */
bool painter_sweep_sheet(painter_renderer *renderer, const painter_scene *scene,
                         const painter_options *options, const painter_sweep *sweep,
                         painter_sheet sheet, painter_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
