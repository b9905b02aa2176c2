/* Values as wide as the registers of the instruction set in hand, so none may cross between files.
 */
#ifndef BASE_WIDE_H
#define BASE_WIDE_H

#include "base/kernel.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if WIDE_BYTES > 16
#include <immintrin.h>
#endif

typedef int32_t wide_int __attribute__((vector_size(WIDE_BYTES)));
typedef float wide_float __attribute__((vector_size(WIDE_BYTES)));
typedef uint8_t wide_byte __attribute__((vector_size(WIDE_BYTES)));

/* Kernels work on 64 things at a time, as so many parts, and answer with a bit for each. */
enum { LANES = WIDE_BYTES / 4, PARTS = 64 / LANES, MOST_LANES = 16 };

/* Rounds up, for a loop over doubles that should need no narrower steps at its end. */
static inline size_t whole_double_lanes(size_t count)
{
    return (count + LANES / 2 - 1) / (LANES / 2) * (LANES / 2);
}

#define FOR_EACH_PART(part) _Pragma("GCC unroll 16") for (int part = 0; (part) < PARTS; (part)++)

/* Runs the body with `bit` as the position of each set bit, lowest first. */
#define FOR_EACH_BIT(bit, mask)                                                                   \
    for (uint64_t bit##_left = (mask), bit; bit##_left && (bit = __builtin_ctzll(bit##_left), 1); \
         bit##_left &= bit##_left - 1)

/* Clears the lowest set bit and gives its position, or 63 if there is none, without a branch. */
SPECIALIZED unsigned take_lowest_bit(uint64_t *mask)
{
    unsigned position = (unsigned)__builtin_ctzll(*mask | (uint64_t)1 << 63);
    *mask &= *mask - 1;
    return position;
}

#define EVERY_BIT UINT64_MAX
#define EACH_BYTE 0x0101010101010101U

/* For arrays that are read as wide values. */
#define WIDE_ALIGNED _Alignas(64)

/* Which of the 64 things a part's lanes are. */
SPECIALIZED wide_int wide_numbers(int part)
{
#if WIDE_BYTES == 64
    return (wide_int){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + part * LANES;
#elif WIDE_BYTES == 32
    return (wide_int){0, 1, 2, 3, 4, 5, 6, 7} + part * LANES;
#else
    return (wide_int){0, 1, 2, 3} + part * LANES;
#endif
}

SPECIALIZED wide_float wide_load(const float *values, int part)
{
    wide_float loaded;
    memcpy(&loaded, values + (ptrdiff_t)part * LANES, sizeof loaded);
    return loaded;
}

SPECIALIZED wide_int wide_load_ints(const int32_t *values, int part)
{
    wide_int loaded;
    memcpy(&loaded, values + (ptrdiff_t)part * LANES, sizeof loaded);
    return loaded;
}

SPECIALIZED void wide_store(float *values, int part, wide_float stored)
{
    memcpy(values + (ptrdiff_t)part * LANES, &stored, sizeof stored);
}

SPECIALIZED void wide_store_ints(int32_t *values, int part, wide_int stored)
{
    memcpy(values + (ptrdiff_t)part * LANES, &stored, sizeof stored);
}

SPECIALIZED wide_float wide_of(float value)
{
    return value - (wide_float){0};
}

SPECIALIZED wide_float wide_to_float(wide_int values)
{
    return __builtin_convertvector(values, wide_float);
}

/* Rounds toward zero. */
SPECIALIZED wide_int wide_to_int(wide_float values)
{
    return __builtin_convertvector(values, wide_int);
}

SPECIALIZED wide_float wide_floor(wide_float values)
{
    wide_int whole = wide_to_int(values);
    return wide_to_float(whole + (wide_to_float(whole) > values));
}

SPECIALIZED wide_float wide_abs(wide_float values)
{
    return (wide_float)((wide_int)values & INT32_MAX);
}

/* `where` is the result of a comparison. */
SPECIALIZED wide_float wide_choose(wide_int where, wide_float if_true, wide_float if_false)
{
    return (wide_float)((where & (wide_int)if_true) | (~where & (wide_int)if_false));
}

/* The instruction of this name and the present width. */
#if defined KERNEL_AVX512
#define X86_WIDE(name) _mm512_##name##_ps
#elif defined KERNEL_AVX2
#define X86_WIDE(name) _mm256_##name##_ps
#elif defined __x86_64__
#include <emmintrin.h>
#define X86_WIDE(name) _mm_##name##_ps
#endif

SPECIALIZED wide_float wide_lesser(wide_float a, wide_float b)
{
#ifdef X86_WIDE
    return X86_WIDE(min)(a, b);
#else
    return wide_choose(a < b, a, b);
#endif
}

SPECIALIZED wide_float wide_greater(wide_float a, wide_float b)
{
#ifdef X86_WIDE
    return X86_WIDE(max)(a, b);
#else
    return wide_choose(a > b, a, b);
#endif
}

SPECIALIZED float wide_greatest(wide_float values)
{
#if defined KERNEL_AVX512
    return _mm512_reduce_max_ps(values);
#else
    for (int half = LANES / 2; half > 0; half /= 2)
        for (int i = 0; i < half; i++)
            values[i] = values[i] > values[i + half] ? values[i] : values[i + half];
    return values[0];
#endif
}

SPECIALIZED wide_float wide_clamp(wide_float values, float low, float high)
{
    return wide_lesser(wide_greater(values, wide_of(low)), wide_of(high));
}

SPECIALIZED wide_float wide_sqrt(wide_float values)
{
#ifdef X86_WIDE
    return X86_WIDE(sqrt)(values);
#else
    for (int i = 0; i < LANES; i++)
        values[i] = __builtin_sqrtf(values[i]);
    return values;
#endif
}

/* The part's bits of a mask, set for the lanes that are negative or true. */
SPECIALIZED uint64_t wide_signs(wide_int values, int part)
{
#if defined KERNEL_AVX512
    uint32_t bits = _mm512_movepi32_mask((__m512i)values);
#elif defined X86_WIDE
    uint32_t bits = (uint32_t)X86_WIDE(movemask)((wide_float)values);
#elif defined __wasm_simd128__
    uint32_t bits = __builtin_wasm_bitmask_i32x4(values);
#else
    values = values >> 31 & (wide_int){1, 2, 4, 8};
    uint32_t bits = (uint32_t)(values[0] + values[1] + values[2] + values[3]);
#endif
    return (uint64_t)bits << part * LANES;
}

/* Four parts' signs are taken sooner together, by packing them into bytes. Packing interleaves
 * their lanes, which must therefore stand for these things: a first, and so many more. */
SPECIALIZED int packed_first(int part)
{
    return part / 4 * 4 * LANES + part % 4 * 4;
}

SPECIALIZED wide_int packed_numbers(void)
{
    return wide_numbers(0) / 4 * 16 + wide_numbers(0) % 4;
}

SPECIALIZED uint64_t packed_signs(const wide_int values[PARTS])
{
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (int part = 0; part < PARTS; part += 4) {
        const wide_int *v = values + part;
#if defined KERNEL_AVX512
        uint64_t own = _mm512_movepi8_mask(
            _mm512_packs_epi16(_mm512_packs_epi32((__m512i)v[0], (__m512i)v[1]),
                               _mm512_packs_epi32((__m512i)v[2], (__m512i)v[3])));
#elif defined KERNEL_AVX2
        uint64_t own = (uint32_t)_mm256_movemask_epi8(
            _mm256_packs_epi16(_mm256_packs_epi32((__m256i)v[0], (__m256i)v[1]),
                               _mm256_packs_epi32((__m256i)v[2], (__m256i)v[3])));
#elif defined __x86_64__
        uint64_t own = (uint32_t)_mm_movemask_epi8(
            _mm_packs_epi16(_mm_packs_epi32((__m128i)v[0], (__m128i)v[1]),
                            _mm_packs_epi32((__m128i)v[2], (__m128i)v[3])));
#else
        uint64_t own =
            wide_signs(v[0], 0) | wide_signs(v[1], 1) | wide_signs(v[2], 2) | wide_signs(v[3], 3);
#endif
        bits |= own << part * LANES;
    }
    return bits;
}

/* A bit for each byte that is true. */
SPECIALIZED uint64_t wide_byte_signs(wide_byte values)
{
#if defined __x86_64__ && WIDE_BYTES == 16
    return (uint32_t)_mm_movemask_epi8((__m128i)values);
#else
    uint64_t words[WIDE_BYTES / 8], bits = 0;
    memcpy(words, &values, sizeof words);
    for (int i = 0; i < WIDE_BYTES / 8; i++)
        bits |= ((__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(words[i]) : words[i]) &
                 0x8040201008040201) *
                    EACH_BYTE >>
                56 << 8 * i;
    return bits;
#endif
}

/* The part's bits of a mask, set where `a` is at least `b`. */
SPECIALIZED uint64_t wide_at_least(wide_float a, wide_float b, int part)
{
#if defined KERNEL_AVX512
    return (uint64_t)_mm512_cmp_ps_mask(a, b, _CMP_GE_OQ) << part * LANES;
#else
    return wide_signs(a >= b, part);
#endif
}

/* The reverse of wide_signs(): true in the lanes whose bits are set. */
SPECIALIZED wide_int wide_where(uint64_t mask, int part)
{
    return ((int32_t)(mask >> part * LANES & 0xffff) & 1 << wide_numbers(0)) != 0;
}

/* `a`, but the lesser of the two in the lanes whose bits are set. */
SPECIALIZED wide_float wide_lesser_where(uint64_t mask, int part, wide_float a, wide_float b)
{
#if defined KERNEL_AVX512
    return _mm512_mask_min_ps(a, (__mmask16)(mask >> part * LANES), a, b);
#else
    return wide_choose(wide_where(mask, part), wide_lesser(a, b), a);
#endif
}

SPECIALIZED wide_int wide_gather(const uint32_t *values, wide_int places)
{
    wide_int found = {0};
#if defined KERNEL_AVX512
    found = (wide_int)_mm512_i32gather_epi32((__m512i)places, values, sizeof *values);
#else
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++)
        found[i] = (int32_t)values[(uint32_t)places[i]];
#endif
    return found;
}

/* Adds the positions of the set bits, plus `base`, to a list with MOST_LANES to spare, and returns
 * its new length. How many there are is unpredictable, so the first few take no branch. */
SPECIALIZED size_t list_bits(uint32_t *list, size_t count, uint32_t base, uint64_t bits)
{
#if defined KERNEL_AVX512
    typedef uint64_t words __attribute__((vector_size(64)));
    words positions = (words){0, 1, 2, 3, 4, 5, 6, 7} * 8 * EACH_BYTE + 0x0706050403020100;
    __m512i set = _mm512_maskz_compress_epi8(bits, (__m512i)positions);
    size_t end = count + (size_t)__builtin_popcountll(bits);
    do {
        wide_int some = (wide_int)_mm512_cvtepu8_epi32(_mm512_castsi512_si128(set));
        wide_store_ints((int32_t *)list + count, 0, some + (int32_t)base);
        set = _mm512_alignr_epi32(set, set, LANES / 4);
    } while ((count += LANES) < end);
    return end;
#else
    do {
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            bool any = bits != 0;
            list[count] = base + take_lowest_bit(&bits);
            count += any;
        }
    } while (bits);
    return count;
#endif
}

/* Sets those of 64 bytes whose bits are set: from others, or to `value` if those are NULL. */
SPECIALIZED void wide_put_bytes(uint8_t bytes[64], uint64_t mask, const uint8_t *from,
                                uint8_t value)
{
#if defined KERNEL_AVX512
    __m512i old = _mm512_loadu_si512(bytes);
    _mm512_storeu_si512(bytes, from ? _mm512_mask_mov_epi8(old, mask, _mm512_loadu_si512(from))
                                    : _mm512_mask_set1_epi8(old, mask, (char)value));
#else
    typedef uint64_t wide_word __attribute__((vector_size(WIDE_BYTES)));
#pragma GCC unroll 4
    for (int first = 0; first < 64; first += WIDE_BYTES) {
        uint64_t bits = mask >> first;
#if defined KERNEL_AVX2
        wide_word spread = (wide_word)_mm256_shuffle_epi8(
            _mm256_set1_epi32((int)bits), (__m256i)((wide_word){0, 1, 2, 3} * EACH_BYTE));
#else
        wide_word spread = {(bits & 0xff) * EACH_BYTE, (bits >> 8 & 0xff) * EACH_BYTE};
#endif
        wide_byte old, kept = (wide_byte)((wide_byte)(spread & 0x8040201008040201) == 0);
        memcpy(&old, bytes + first, sizeof old);
        wide_byte new = value + (wide_byte){0};
        if (from)
            memcpy(&new, from + first, sizeof new);
        old = (old & kept) | (new & ~kept);
        memcpy(bytes + first, &old, sizeof old);
    }
#endif
}

#endif
