#pragma once
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>
#include <functional>
namespace faden::check {
inline std::function<void(bool)> g_hist;
inline std::function<void(const char*, unsigned)> g_show;
inline int trace_level() { static int l = getenv("TRACE") ? atoi(getenv("TRACE")) : 0; return l; }
inline double cpu_now() { timespec t; clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); return t.tv_sec + t.tv_nsec * 1e-9; }
#define TRACE(...) do { if (trace_level()) { fprintf(stderr, "[%6.2f] ", cpu_now()); fprintf(stderr, __VA_ARGS__); fputc('\n', stderr);} } while (0)
struct Stopwatch { static inline double t[8]; int i; double b = trace_level() ? cpu_now() : 0; Stopwatch(int i_) : i(i_) {} ~Stopwatch() { if (trace_level()) t[i] += cpu_now() - b; }
 static std::string all() { char s[200]; snprintf(s, 200, "inv %.2f setup %.2f focus %.2f close %.2f boundary %.2f escape %.2f out %.2f fetch %.2f", t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7]); return s; } };
}
