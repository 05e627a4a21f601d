#include <reed/clock.h>

#include <SDL3/SDL_timer.h>

#include <time.h>

double reed_clock_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

double reed_clock_thread_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / (double)SDL_NS_PER_SECOND;
}

void reed_clock_sleep(double seconds) {
    if (seconds > 0) {
        SDL_DelayNS((Uint64)(seconds * SDL_NS_PER_SECOND));
    }
}
