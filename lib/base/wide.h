/* Choosing a vector width at run time.
 *
 * A file named *_wide.c is compiled once for each width, and defines its functions as
 * GS_WIDE(name). Callers reach the best one through GS_WIDEST(name). Every width must give the same
 * results; `make WIDTH=128` or `WIDTH=256` leaves out the wider ones in order to prove it. */
#ifndef GS_BASE_WIDE_H
#define GS_BASE_WIDE_H

/* For a kernel that is written once and must be compiled afresh for each of its callers. */
#define GS_KERNEL static inline __attribute__((always_inline))

#ifndef GS_MAX_WIDTH
#define GS_MAX_WIDTH 512
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration
#define GS_DECLARE_WIDE(result, name, ...)                                                         \
    result name##_128(__VA_ARGS__);                                                                \
    result name##_256(__VA_ARGS__);                                                                \
    result name##_512(__VA_ARGS__)
#define GS_UP_TO_256(name)                                                                         \
    (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? name##_256 : name##_128)
#if defined(__x86_64__) && GS_MAX_WIDTH >= 512
#define GS_WIDEST(name)                                                                            \
    (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")                      \
         ? name##_512                                                                              \
         : GS_UP_TO_256(name))
#elif defined(__x86_64__) && GS_MAX_WIDTH >= 256
#define GS_WIDEST(name) GS_UP_TO_256(name)
#else
#define GS_WIDEST(name) name##_128
#endif
// NOLINTEND(bugprone-macro-parentheses)

#endif
