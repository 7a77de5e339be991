#pragma once

/// Marks a function whose plain loops are worth compiling again for AVX2 and AVX-512, with all that it calls;
/// the loader picks the version. With contraction off, all give the same bits. The thread sanitizer cannot
/// run code that early, and clang leaves out the inline constructors that such a function calls.
#if defined(__x86_64__) && defined(__linux__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define TILTH_WIDE_LOOPS __attribute__((flatten, target_clones("avx512f", "avx2", "default")))
#else
#define TILTH_WIDE_LOOPS
#endif
