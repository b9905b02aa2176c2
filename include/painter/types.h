/* Errors, and the plain values that the other headers share. */
#ifndef PAINTER_TYPES_H
#define PAINTER_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum painter_status {
    PAINTER_OK,
    PAINTER_BAD_INPUT,   /* A file or statement cannot be read, or passes a limit. */
    PAINTER_BAD_OUTPUT,  /* A file cannot be written. */
    PAINTER_BAD_OPTION,  /* An option is unknown, or its value makes no sense. */
    PAINTER_TOO_COMPLEX, /* The scene needs more cuts than a vector drawing may have. */
    PAINTER_NO_MEMORY,
    PAINTER_STOPPED /* By a callback. */
} painter_status;

typedef struct painter_error {
    painter_status status;
    char message[1024]; /* "FILE:LINE: cause", in UTF-8 and free of control characters. */
} painter_error;

/* A short string that is returned by value. */
typedef struct painter_text {
    char text[512];
} painter_text;

typedef struct painter_vec3 {
    double x, y, z;
} painter_vec3;

typedef struct painter_color {
    double r, g, b;
} painter_color;

typedef struct painter_image {
    int width, height;
    int channels;    /* 1 gray, 2 gray and alpha, 3 RGB, 4 RGBA. Alpha is not premultiplied. */
    uint8_t *pixels; /* Rows from the top, without padding. */
} painter_image;

typedef struct painter_bytes {
    const void *data;
    size_t size;
} painter_bytes;

#endif
