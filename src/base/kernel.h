/* The choice of instruction set.
 *
 * On x86-64 the Makefile compiles each file named *_kernel.c three times: for the baseline, for
 * AVX2 and for AVX-512. Kernels use only operations that round alike everywhere, and their results
 * do not depend on how wide the registers are, so all give the same bytes. */
#ifndef BASE_KERNEL_H
#define BASE_KERNEL_H

#if defined KERNEL_AVX512
#define KERNEL(name) name##_avx512
#define WIDE_BYTES 64
#elif defined KERNEL_AVX2
#define KERNEL(name) name##_avx2
#define WIDE_BYTES 32
#else
#define KERNEL(name) name##_baseline
#define WIDE_BYTES 16
#endif

typedef enum instruction_set {
    INSTRUCTIONS_BASELINE,
    INSTRUCTIONS_AVX2,
    INSTRUCTIONS_AVX512
} instruction_set;

#define DECLARE_KERNEL(type, name) type name##_baseline, name##_avx2, name##_avx512

#ifdef __x86_64__
#define CHOOSE_KERNEL(set, name)                  \
    ((set) == INSTRUCTIONS_AVX512 ? name##_avx512 \
     : (set) == INSTRUCTIONS_AVX2 ? name##_avx2   \
                                  : name##_baseline)
#else
#define CHOOSE_KERNEL(set, name) ((void)(set), name##_baseline)
#endif

static inline instruction_set best_instruction_set(void)
{
#ifdef __x86_64__
    /* VBMI2 marks the processors that no longer slow their clock for the widest registers. */
    if (__builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq"))
        return INSTRUCTIONS_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2"))
        return INSTRUCTIONS_AVX2;
#endif
    return INSTRUCTIONS_BASELINE;
}

/* For functions that must dissolve into their callers, whose constants then shape the code. */
#define SPECIALIZED static inline __attribute__((always_inline))

#endif
