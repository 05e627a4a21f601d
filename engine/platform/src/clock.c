#include <reed/clock.h>

#include <SDL3/SDL_timer.h>

double reed_clock_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void reed_clock_sleep(double seconds) {
    if (seconds > 0) {
        SDL_DelayNS((Uint64)(seconds * SDL_NS_PER_SECOND));
    }
}
