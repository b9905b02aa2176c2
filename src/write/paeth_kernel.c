/* In loops that the compiler makes wide. */
#include "write/paeth.h"

#include <stdbool.h>
#include <string.h>

enum { STRETCH = 64 };

static int16_t distance(int16_t difference)
{
    return (int16_t)(difference > -difference ? difference : -difference);
}

/* Of the three neighbors, the one nearest to left + above - corner. */
static uint8_t paeth_guess(uint8_t left, uint8_t above, uint8_t corner)
{
    int16_t across = (int16_t)(above - corner), down = (int16_t)(left - corner);
    int16_t to_left = distance(across), to_above = distance(down),
            to_corner = distance((int16_t)(across + down));
    uint8_t upper = to_above <= to_corner ? above : corner;
    return ((to_left <= to_above) & (to_left <= to_corner)) ? left : upper;
}

static void subtract_guesses(uint8_t *restrict rest, const uint8_t *row, const uint8_t *above,
                             size_t size, size_t pixel)
{
    const uint8_t *left = row - pixel, *corner = above - pixel;
    for (size_t i = 0; i < size; i++)
        rest[i] = (uint8_t)(row[i] - paeth_guess(left[i], above[i], corner[i]));
}

static inline bool repeats_above(const uint8_t *row, const uint8_t *above, size_t pixel)
{
    uint8_t differences = 0;
    for (size_t i = 0; i < STRETCH; i++)
        differences |= (row[i] ^ above[i]) | ((row - pixel)[i] ^ (above - pixel)[i]);
    return !differences;
}

/* Most stretches repeat the row above, and then so does the guess. */
void KERNEL(paeth_filter)(uint8_t *rest, const uint8_t *row, size_t size, size_t pixel)
{
    const uint8_t *above = row - size;
    size_t i = 0;
    for (; i < pixel; i++)
        rest[i] = (uint8_t)(row[i] - above[i]);
    for (; i + STRETCH <= size; i += STRETCH) {
        if (repeats_above(row + i, above + i, pixel))
            memset(rest + i, 0, STRETCH);
        else
            subtract_guesses(rest + i, row + i, above + i, STRETCH, pixel);
    }
    subtract_guesses(rest + i, row + i, above + i, size - i, pixel);
}
