/* The wide types, and the choice of instruction set.
 *
 * The Makefile compiles each file named *_kernel.c twice on x86-64: for the baseline and for
 * AVX2. Kernels use only operations that round alike everywhere, so both give the same bytes.
 * They shift sign bits instead of comparing, which GCC does lane by lane on the baseline. */
#ifndef BASE_WIDE_H
#define BASE_WIDE_H

#include <stdbool.h>
#include <stdint.h>

typedef int32_t i32x8 __attribute__((vector_size(32)));
typedef uint32_t u32x8 __attribute__((vector_size(32)));
typedef uint64_t u64x4 __attribute__((vector_size(32)));
typedef float f32x8 __attribute__((vector_size(32)));

/* For functions whose callers pass constants that should shape the code. */
#define SPECIALIZED static inline __attribute__((always_inline))

/* Stops the compiler from trading a running sum for a table of its terms, which it then spills. */
#ifdef KERNEL_AVX2
#define KEEP_AS_IS(wide) __asm__("" : "+x"(wide))
#else
#define KEEP_AS_IS(wide) (void)(wide)
#endif

typedef enum instruction_set { INSTRUCTIONS_BASELINE, INSTRUCTIONS_AVX2 } instruction_set;

#ifdef KERNEL_AVX2
#define KERNEL(name) name##_avx2
#else
#define KERNEL(name) name##_baseline
#endif

#define DECLARE_KERNEL(type, name) type name##_baseline, name##_avx2

#ifdef __x86_64__
#define CHOOSE_KERNEL(set, name) ((set) == INSTRUCTIONS_AVX2 ? name##_avx2 : name##_baseline)
#else
#define CHOOSE_KERNEL(set, name) ((void)(set), name##_baseline)
#endif

static inline instruction_set best_instruction_set(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2"))
        return INSTRUCTIONS_AVX2;
#endif
    return INSTRUCTIONS_BASELINE;
}

/* A mask is gathered from the signs of eight rows of eight values. Bit 8 * lane + row is set for
 * a value that was not negative. */
SPECIALIZED u32x8 gather_signs(u32x8 gathered, u32x8 row)
{
    return gathered >> 1 | (row & 0x80000000U);
}

SPECIALIZED uint64_t mask_of_gathered(u32x8 gathered)
{
    u64x4 pairs = (u64x4)(gathered >> (u32x8){24, 16, 8, 0, 24, 16, 8, 0});
    pairs |= __builtin_shufflevector(pairs, pairs, 1, 0, 3, 2);
    u32x8 words = (u32x8)(pairs | pairs >> 32);
    return ~((uint64_t)words[4] << 32 | words[0]);
}

/* Runs the body with `bit` as the position of each set bit, lowest first. */
#define FOR_EACH_BIT(bit, mask)                                                                   \
    for (uint64_t bit##_left = (mask), bit; bit##_left && (bit = __builtin_ctzll(bit##_left), 1); \
         bit##_left &= bit##_left - 1)

#endif
