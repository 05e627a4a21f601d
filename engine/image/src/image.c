#include <reed/image.h>
#include <reed/memory.h>

#include <math.h>

ReedImage reed_image_create(uint32_t width, uint32_t height) {
    REED_ASSERT(width <= REED_IMAGE_SIZE_LIMIT && height <= REED_IMAGE_SIZE_LIMIT);
    return (ReedImage){width, height, reed_allocate((size_t)width * height * 4)};
}

void reed_image_free(ReedImage *image) {
    reed_free(image->pixels);
    *image = (ReedImage){0};
}

/// The squared difference between two blocks' average colours, averaged over the channels.
static double block_error(const ReedImage *a, const ReedImage *b, uint32_t left, uint32_t top,
                          uint32_t size) {
    uint32_t right = REED_MIN(left + size, a->width);
    uint32_t bottom = REED_MIN(top + size, a->height);
    double sum = 0;

    for (int channel = 0; channel < 3; channel++) {
        double difference = 0;
        for (uint32_t y = top; y < bottom; y++) {
            for (uint32_t x = left; x < right; x++) {
                difference += reed_image_pixel(a, x, y)[channel];
                difference -= reed_image_pixel(b, x, y)[channel];
            }
        }
        difference /= (right - left) * (bottom - top);
        sum += difference * difference;
    }
    return sum / 3;
}

static double decibels(double mean_squared_error) {
    return mean_squared_error > 0 ? 10 * log10(255.0 * 255.0 / mean_squared_error) : INFINITY;
}

ReedImageLikeness reed_image_compare(const ReedImage *a, const ReedImage *b, uint32_t block_size) {
    REED_ASSERT(a->width == b->width && a->height == b->height && block_size > 0);
    uint32_t columns = (a->width + block_size - 1) / block_size;
    uint32_t rows = (a->height + block_size - 1) / block_size;
    double total = 0;
    double worst = 0;

    for (uint32_t row = 0; row < rows; row++) {
        double sum = 0;
        for (uint32_t column = 0; column < columns; column++) {
            sum += block_error(a, b, column * block_size, row * block_size, block_size);
        }
        total += sum / columns;
        worst = fmax(worst, sum / columns);
    }
    return (ReedImageLikeness){decibels(total / rows), decibels(worst)};
}
