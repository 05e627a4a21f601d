// Copies the images that Reed reads, once it is plain that they are sound, and converts the rest.
#include "import.h"
#include "tga.h"

#include <reed/import_image.h>

#include <SDL3/SDL_surface.h>
#include <turbojpeg.h>

#define JPEG_SCAN_LIMIT 500

static bool starts_with(ReedString bytes, const char *mark) {
    return bytes.length >= strlen(mark) && memcmp(bytes.text, mark, strlen(mark)) == 0;
}

static bool check_size(const char *file, int width, int height, ReedError *error) {
    return REED_MAX(width, height) <= REED_IMAGE_SIZE_LIMIT ||
           reed_error_set(error, file, "the image is %dx%d, and the limit is %d pixels a side",
                          width, height, REED_IMAGE_SIZE_LIMIT);
}

static bool check_png(const char *file, ReedString bytes, ReedError *error) {
    ReedImage image = {0};
    bool is_sound = reed_image_decode_png(file, bytes, &image, error);
    reed_image_free(&image);
    return is_sound;
}

/// Stray bytes between markers are only a warning, and lose nothing.
static bool went_well(tjhandle decoder, int status) {
    return status == 0 || (tj3GetErrorCode(decoder) == TJERR_WARNING &&
                           !strstr(tj3GetErrorStr(decoder), "remature"));
}

/// Decoding at an eighth of the size reads all of the file, and costs little.
static bool check_jpeg(const char *file, ReedString bytes, ReedError *error) {
    const unsigned char *data = (const unsigned char *)bytes.text;
    tjhandle decoder = tj3Init(TJINIT_DECOMPRESS);
    REED_ASSERT(decoder);
    tj3Set(decoder, TJPARAM_SCANLIMIT, JPEG_SCAN_LIMIT);

    bool is_sound = went_well(decoder, tj3DecompressHeader(decoder, data, bytes.length));
    int width = tj3Get(decoder, TJPARAM_JPEGWIDTH), height = tj3Get(decoder, TJPARAM_JPEGHEIGHT);
    bool fits = check_size(file, width, height, error);

    if (is_sound && fits) {
        ReedImage small = reed_image_create((uint32_t)width / 8 + 1, (uint32_t)height / 8 + 1);
        int space = tj3Get(decoder, TJPARAM_COLORSPACE);
        int format = space == TJCS_CMYK || space == TJCS_YCCK ? TJPF_CMYK : TJPF_RGBA;
        is_sound = tj3SetScalingFactor(decoder, (tjscalingfactor){1, 8}) == 0 &&
                   went_well(decoder,
                             tj3Decompress8(decoder, data, bytes.length, small.pixels, 0, format));
        reed_image_free(&small);
    }
    if (!is_sound) {
        reed_error_set(error, file, "the image is damaged: %s", tj3GetErrorStr(decoder));
    }
    tj3Destroy(decoder);
    return is_sound && fits;
}

static bool decode_bmp(const char *file, ReedString bytes, ReedImage *image, ReedError *error) {
    SDL_Surface *stored = SDL_LoadBMP_IO(SDL_IOFromConstMem(bytes.text, bytes.length), true);
    if (!stored) {
        return reed_error_set(error, file, "the image is damaged: %s", SDL_GetError());
    }

    bool fits = check_size(file, stored->w, stored->h, error);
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

/// The suffix that the image gets, or null. It fills `converted` unless the bytes will do.
static const char *examine(const char *file, ReedString bytes, ReedImage *converted,
                           ReedError *error) {
    if (starts_with(bytes, "#?")) {
        return ".hdr";
    }
    if (starts_with(bytes, "\x89PNG")) {
        return check_png(file, bytes, error) ? ".png" : NULL;
    }
    if (starts_with(bytes, "\xff\xd8")) {
        return check_jpeg(file, bytes, error) ? ".jpg" : NULL;
    }
    if (starts_with(bytes, "BM")) {
        return decode_bmp(file, bytes, converted, error) ? ".png" : NULL;
    }
    if (reed_path_has_suffix(file, ".tga")) {
        return tga_decode(file, bytes, converted, error) ? ".png" : NULL;
    }

    reed_error_set(error, file, "this is not a PNG, JPEG, BMP, TGA or Radiance HDR image");
    return NULL;
}

static const char *bring(ReedImportJob *job, const char *from, const char *folder) {
    ReedError error;
    ReedBytes bytes;
    if (!reed_file_read(from, FILE_SIZE_LIMIT, &bytes, &error)) {
        reed_import_lose_error(job, &error);
        return NULL;
    }

    ReedImage converted = {0};
    const char *name = reed_path_name(from), *dot = strrchr(name, '.');
    const char *inside = reed_path_inside(job->source, from);
    const char *suffix =
        examine(inside && *inside ? inside : name, reed_bytes_string(bytes), &converted, &error);
    ReedString stem = {name, dot ? (size_t)(dot - name) : strlen(name)};
    const char *path =
        suffix ? reed_import_path(job, folder, reed_arena_string(job->arena, stem), suffix) : NULL;

    if (!path) {
        reed_import_lose(job, error.file, "%s; the image is left out", error.message);
    } else if (!converted.pixels) {
        reed_import_write(job, path, reed_bytes_string(bytes));
    } else if (!reed_image_write_png(&converted, reed_path_join(job->folder, path).text, &error)) {
        import_fail((ReedImport *)job, &error);
    }

    reed_image_free(&converted);
    reed_free(bytes.data);
    return path;
}

const char *reed_import_image(ReedImportJob *job, const char *from, const char *folder) {
    ReedMap *images = &((ReedImport *)job)->images;
    const char *path = reed_map_get_pointer(images, key_of(from));
    if (!path) {
        path = bring(job, from, folder);
        reed_map_set_pointer(images, key_of(from), path ? path : "");
    }
    return path && *path ? path : NULL;
}
