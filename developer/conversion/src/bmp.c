#include "decoders.h"

#include <SDL3/SDL_surface.h>

bool bmp_decode(const char *file, ReedString bytes, ReedImage *image, ReedError *error) {
    SDL_Surface *stored = SDL_LoadBMP_IO(SDL_IOFromConstMem(bytes.text, bytes.length), true);
    if (!stored) {
        return reed_error_set(error, file, "the image is damaged: %s", SDL_GetError());
    }

    bool fits = check_image_size(file, (uint32_t)stored->w, (uint32_t)stored->h, error);
    SDL_Surface *plain = fits ? SDL_ConvertSurface(stored, SDL_PIXELFORMAT_RGBA32) : NULL;
    SDL_DestroySurface(stored);
    if (!plain) {
        return fits && reed_error_set(error, file, "the image is damaged: %s", SDL_GetError());
    }

    *image = reed_image_create((uint32_t)plain->w, (uint32_t)plain->h);
    for (uint32_t y = 0; y < image->height; y++) {
        const char *row = (const char *)plain->pixels + (size_t)y * (size_t)plain->pitch;
        memcpy(reed_image_pixel(image, 0, y), row, (size_t)image->width * 4);
    }
    SDL_DestroySurface(plain);
    return true;
}
