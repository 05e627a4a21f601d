#include "images.h"

#include <turbojpeg.h>

/// Real progressive files have about ten scans, and each costs a pass over the image.
#define SCAN_LIMIT 500

/// Adobe's programs, which write nearly all CMYK files, store 255 for no ink.
static void convert_inks(ReedImage *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint8_t *pixel = image->pixels + i * 4;
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + UINT8_MAX / 2) / UINT8_MAX);
        }
        pixel[3] = UINT8_MAX;
    }
}

/// Stray bytes between markers, which many programs leave, are only a warning and lose nothing.
static bool succeeded(tjhandle decoder, int status, const char *file, ReedError *error) {
    const char *message = tj3GetErrorStr(decoder);
    bool is_harmless = tj3GetErrorCode(decoder) == TJERR_WARNING && !strstr(message, "remature");
    return status == 0 || is_harmless ||
           reed_error_set(error, file, "this JPEG image is damaged: %s", message);
}

static bool decode(tjhandle decoder, const char *file, ReedString bytes, ReedImage *image,
                   ReedError *error) {
    const unsigned char *data = (const unsigned char *)bytes.text;
    if (!succeeded(decoder, tj3DecompressHeader(decoder, data, bytes.length), file, error)) {
        return false;
    }

    int width = tj3Get(decoder, TJPARAM_JPEGWIDTH);
    int height = tj3Get(decoder, TJPARAM_JPEGHEIGHT);
    if (!image_check_size(file, width, height, error)) {
        return false;
    }

    int space = tj3Get(decoder, TJPARAM_COLORSPACE);
    bool has_inks = space == TJCS_CMYK || space == TJCS_YCCK;
    *image = reed_image_create((uint32_t)width, (uint32_t)height);
    int status = tj3Decompress8(decoder, data, bytes.length, image->pixels, 0,
                                has_inks ? TJPF_CMYK : TJPF_RGBA);
    if (has_inks) {
        convert_inks(image);
    }
    return succeeded(decoder, status, file, error);
}

bool jpeg_decode(const char *file, ReedString bytes, ReedImage *image, ReedError *error) {
    tjhandle decoder = tj3Init(TJINIT_DECOMPRESS);
    REED_ASSERT(decoder);
    tj3Set(decoder, TJPARAM_SCANLIMIT, SCAN_LIMIT);

    *image = (ReedImage){0};
    bool done = decode(decoder, file, bytes, image, error);
    if (!done) {
        reed_image_free(image);
    }
    tj3Destroy(decoder);
    return done;
}
