/* One record of a PLY file's body, in any encoding. In text, a record is a line. Errors name the
 * cause but not the place. All is inline, so that it is compiled once for each encoding. */
#ifndef LOAD_PLY_RECORD_H
#define LOAD_PLY_RECORD_H

#include "load/binary.h"
#include "load/ply_header.h"
#include "load/tokens.h"

/* Stands for -1, which ends a strip, and is written as this where the type has no sign. */
#define STRIP_END UINT32_MAX

typedef struct ply_record {
    double values[PLY_UNUSED + 1]; /* By role. */
    index_array corners;
} ply_record;

typedef struct ply_cursor {
    const char *at, *end;
    painter_error *error;
} ply_cursor;

ALWAYS_INLINE bool refuse_record(const ply_cursor *cursor, ply_encoding encoding)
{
    if (encoding != PLY_TEXT || skip_space(cursor->at, cursor->end) >= cursor->end)
        return FAIL_INPUT(cursor->error, "the file is cut short");
    if (ends_statement(*cursor->at))
        return FAIL_INPUT(cursor->error, "the line has fewer values than the header says");
    return refuse_number(cursor->at, cursor->error);
}

ALWAYS_INLINE double value_at(const char *at, ply_type type, bool big_endian)
{
    switch (type) {
    case PLY_INT8:
        return (int8_t)*at;
    case PLY_UINT8:
        return (uint8_t)*at;
    case PLY_INT16:
        return (int16_t)bits_at(at, 2, big_endian);
    case PLY_UINT16:
        return (uint16_t)bits_at(at, 2, big_endian);
    case PLY_INT32:
        return (int32_t)bits_at(at, 4, big_endian);
    case PLY_UINT32:
        return (uint32_t)bits_at(at, 4, big_endian);
    case PLY_FLOAT32:
        return float_at(at, big_endian);
    default:
        return double_at(at, big_endian);
    }
}

ALWAYS_INLINE bool take_value(ply_cursor *cursor, ply_encoding encoding, ply_type type,
                              double *value)
{
    if (encoding == PLY_TEXT)
        return take_coordinate(&cursor->at, value) || refuse_record(cursor, encoding);
    if ((size_t)(cursor->end - cursor->at) < ply_type_size(type))
        return refuse_record(cursor, encoding);
    *value = value_at(cursor->at, type, encoding == PLY_BIG_ENDIAN);
    cursor->at += ply_type_size(type);
    return true;
}

static inline bool index_from(double value, uint32_t *index, painter_error *error)
{
    int64_t whole = value >= -1 && value <= STRIP_END ? (int64_t)value : 0;
    *index = (uint32_t)whole;
    return (double)whole == value || FAIL_INPUT(error, "%g is not an index or a count", value);
}

ALWAYS_INLINE bool take_index(ply_cursor *cursor, ply_encoding encoding, ply_type type,
                              uint32_t *index)
{
    /* Plain digits and 32-bit integers need not pass through a double. */
    if (encoding == PLY_TEXT) {
        uint64_t digits = 0;
        const char *start = skip_blanks(cursor->at),
                   *end = number_read_padded_digits(start, &digits);
        if (end > start && end - start < 10 && (unsigned char)*end <= ' ') {
            *index = (uint32_t)digits;
            cursor->at = end;
            return true;
        }
    } else if ((type == PLY_INT32 || type == PLY_UINT32) && cursor->end - cursor->at >= 4) {
        *index = (uint32_t)bits_at(cursor->at, 4, encoding == PLY_BIG_ENDIAN);
        cursor->at += 4;
        return true;
    }
    double value = 0;
    return take_value(cursor, encoding, type, &value) && index_from(value, index, cursor->error);
}

/* What is not used may be damaged. */
ALWAYS_INLINE bool skip_values(ply_cursor *cursor, ply_encoding encoding, ply_type type,
                               size_t count)
{
    if (encoding == PLY_TEXT) {
        for (size_t i = 0; i < count; i++) {
            if (take_word(&cursor->at).length == 0)
                return refuse_record(cursor, encoding);
            if (*cursor->at == '#') /* As in 1.#IND. */
                cursor->at = find_word_end(cursor->at + 1);
        }
        return true;
    }
    if ((size_t)(cursor->end - cursor->at) / ply_type_size(type) < count)
        return refuse_record(cursor, encoding);
    cursor->at += count * ply_type_size(type);
    return true;
}

ALWAYS_INLINE bool take_list(ply_cursor *cursor, ply_encoding encoding, const ply_property *list,
                             index_array *corners)
{
    uint32_t count;
    if (!take_index(cursor, encoding, list->count_type, &count))
        return false;
    if (count > (size_t)(cursor->end - cursor->at))
        return FAIL_INPUT(cursor->error, "the file is cut short in a list of %u values", count);
    if (list->role == PLY_UNUSED)
        return skip_values(cursor, encoding, list->type, count);
    if (!array_resize(corners, count))
        return FAIL_MEMORY(cursor->error);
    for (uint32_t i = 0; i < count; i++)
        if (!take_index(cursor, encoding, list->type, &corners->items[i]))
            return false;
    return true;
}

/* Leaves the cursor within the line, where an error would be. */
ALWAYS_INLINE bool take_record(ply_cursor *cursor, ply_encoding encoding,
                               const ply_element *element, ply_record *record)
{
    unsigned wanted = element->roles;
    if (encoding == PLY_TEXT) {
        wanted &= ~(1U << PLY_UNUSED);
        do
            cursor->at = skip_space(cursor->at, cursor->end);
        while (*cursor->at == '#' && (cursor->at = find_line_end(cursor->at)));
        if (cursor->at >= cursor->end)
            return refuse_record(cursor, encoding);
    }
    for (size_t i = 0; wanted && i < element->properties.count; i++) {
        const ply_property *each = &element->properties.items[i];
        if (!(each->is_list ? take_list(cursor, encoding, each, &record->corners)
              : each->role == PLY_UNUSED
                  ? skip_values(cursor, encoding, each->type, 1)
                  : take_value(cursor, encoding, each->type, &record->values[each->role])))
            return false;
        wanted &= each->role == PLY_UNUSED ? ~0U : ~(1U << each->role);
    }
    if (encoding == PLY_TEXT)
        cursor->at = find_line_end(cursor->at);
    return true;
}

#endif
