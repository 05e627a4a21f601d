#include <reed/file.h>
#include <reed/image.h>
#include <reed/memory.h>

#include <png.h>

#define CUT_SHORT "the file is cut short"

/// So a few bytes cannot hold a huge image, and no memory is claimed for one.
#define BEST_DEFLATE_RATIO 1032

/// libpng reports errors by longjmp, so all that must survive one lives here, outside its frame.
typedef struct Decoder {
    const char *file;
    ReedString rest;
    ReedImage *image;
    ReedError *error;
} Decoder;

static void on_error(png_structp png, png_const_charp message) {
    Decoder *decoder = png_get_error_ptr(png);
    reed_error_set(decoder->error, decoder->file, "this PNG image is damaged: %s", message);
    png_longjmp(png, 1);
}

/// Warnings are about ancillary chunks, which are not used.
static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void on_read(png_structp png, png_bytep data, size_t size) {
    Decoder *decoder = png_get_io_ptr(png);
    if (size > decoder->rest.length) {
        png_error(png, CUT_SHORT);
    }
    memcpy(data, decoder->rest.text, size);
    decoder->rest = (ReedString){decoder->rest.text + size, decoder->rest.length - size};
}

static bool read_pixels(png_structp png, png_infop info, Decoder *decoder) {
    // libpng would inflate and keep every text and profile, up to gigabytes of them. This leaves it
    // the palette and the transparency.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    uint32_t width = png_get_image_width(png, info);
    uint32_t height = png_get_image_height(png, info);
    if (width > REED_IMAGE_SIZE_LIMIT || height > REED_IMAGE_SIZE_LIMIT) {
        return reed_error_set(decoder->error, decoder->file,
                              "the image is %ux%u, and the limit is %d pixels a side", width,
                              height, REED_IMAGE_SIZE_LIMIT);
    }

    if (png_get_rowbytes(png, info) * height / BEST_DEFLATE_RATIO > decoder->rest.length) {
        png_error(png, CUT_SHORT);
    }

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int pass_count = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    *decoder->image = reed_image_create(width, height);
    for (int pass = 0; pass < pass_count; pass++) {
        for (uint32_t y = 0; y < height; y++) {
            png_read_row(png, reed_image_pixel(decoder->image, 0, y), NULL);
        }
    }
    return true;
}

static bool decode(png_structp png, png_infop info, Decoder *decoder) {
    if (setjmp(png_jmpbuf(png))) {
        reed_image_free(decoder->image);
        return false;
    }
    return read_pixels(png, info, decoder);
}

bool reed_image_decode_png(const char *file, ReedString bytes, ReedImage *image, ReedError *error) {
    *image = (ReedImage){0};
    Decoder decoder = {file, bytes, image, error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    REED_ASSERT(png && info);

    png_set_read_fn(png, &decoder, on_read);
    bool done = decode(png, info, &decoder);
    png_destroy_read_struct(&png, &info, NULL);
    return done;
}

bool reed_image_write_png(const ReedImage *image, const char *path, ReedError *error) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height,
                     .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    char *bytes = reed_allocate(size);

    bool done = png_image_write_to_memory(&png, bytes, &size, 0, image->pixels, 0, NULL)
                    ? reed_file_write(path, (ReedString){bytes, size}, error)
                    : reed_error_set(error, path, "cannot encode the image: %s", png.message);
    reed_free(bytes);
    return done;
}
