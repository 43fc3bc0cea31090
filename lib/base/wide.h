/* Choosing a vector width at run time.
 *
 * A file named *_wide.c is compiled once for each width, and defines its functions as
 * GS_WIDE(name). Callers reach the best one through GS_WIDEST(name). Every width must give the same
 * results; `make WIDTH=128` or `WIDTH=256` caps the choice in order to prove it. */
#ifndef GS_BASE_WIDE_H
#define GS_BASE_WIDE_H

/* For a kernel that is written once and must be compiled afresh for each of its callers. */
#define GS_KERNEL static inline __attribute__((always_inline))

#ifndef GS_MAX_WIDTH
#define GS_MAX_WIDTH 512
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration
#ifdef __x86_64__
#define GS_DECLARE_WIDE(result, name, ...)                                                         \
    result name##_128(__VA_ARGS__);                                                                \
    result name##_256(__VA_ARGS__);                                                                \
    result name##_512(__VA_ARGS__)
#define GS_WIDEST(name)                                                                            \
    (GS_MAX_WIDTH >= 512 && __builtin_cpu_supports("avx512dq") &&                                  \
             __builtin_cpu_supports("avx512vl")                                                    \
         ? name##_512                                                                              \
     : GS_MAX_WIDTH >= 256 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")     \
         ? name##_256                                                                              \
         : name##_128)
#else
#define GS_DECLARE_WIDE(result, name, ...) result name##_128(__VA_ARGS__)
#define GS_WIDEST(name) name##_128
#endif
// NOLINTEND(bugprone-macro-parentheses)

#endif
