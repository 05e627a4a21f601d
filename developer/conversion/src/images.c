// A source's images. Those that Reed reads are copied once it is plain that they are sound, and the
// rest are converted.
#include "decoders.h"
#include "import.h"

#include <reed/import_image.h>

typedef struct Format {
    const char *signature; ///< Null for TGA, which has none and goes by its file's name.
    const char *suffix;    ///< In the project.

    /// Null for a format of Reed's own.
    bool (*decode)(const char *file, ReedString bytes, ReedImage *image, ReedError *error);
} Format;

static const Format formats[] = {{"#?", ".hdr"},
                                 {"\x89PNG", ".png"},
                                 {"\xff\xd8", ".jpg"},
                                 {"BM", ".png", bmp_decode},
                                 {NULL, ".png", tga_decode}};

typedef struct ImageFile {
    const char *name; ///< As messages show it.
    ReedBytes bytes;  ///< The caller frees them, after a failure too.
    const Format *format;
} ImageFile;

static bool open_image(const ReedImportJob *job, const char *from, ImageFile *file,
                       ReedError *error) {
    const char *inside = reed_path_inside(job->source, from);
    *file = (ImageFile){inside && *inside ? inside : reed_path_name(from)};
    if (!reed_file_read(from, FILE_SIZE_LIMIT, &file->bytes, error)) {
        return false;
    }

    for (const Format *format = formats; format < formats + REED_COUNT(formats); format++) {
        const char *signature = format->signature;
        if (signature ? reed_string_starts_with(reed_bytes_string(file->bytes), signature)
                      : reed_path_has_suffix(from, ".tga")) {
            file->format = format;
            return true;
        }
    }
    return reed_error_set(error, file->name,
                          "this is not a PNG, JPEG, BMP, TGA or Radiance HDR image");
}

/// Reed's own decoders are the asset importer's. The job's thread may not touch the program's host,
/// so it loads that module into one of its own. Null on failure.
static const ReedImporter *own_decoders(ReedImportJob *job, ReedError *error) {
    ReedImport *import = import_of(job);
    import->decoders = import->decoders ? import->decoders : reed_host_create();
    return reed_host_start_service(import->decoders, "import", REED_IMPORTER_SERVICE, error);
}

static void lose_image(ReedImportJob *job, const ReedError *cause) {
    reed_import_lose(job, cause->file, "%s; the image is left out", cause->message);
}

/// Fills `converted`, unless the bytes will do as they are.
static bool examine(ReedImportJob *job, const ImageFile *file, ReedImage *converted,
                    ReedError *error) {
    ReedString bytes = reed_bytes_string(file->bytes);
    if (file->format->decode) {
        return file->format->decode(file->name, bytes, converted, error);
    }

    const ReedImporter *decoders = own_decoders(job, error);
    return decoders && decoders->check_image(file->name, bytes, error);
}

void reed_import_write_image(ReedImportJob *job, const char *path, const ReedImage *image) {
    ReedError error;
    ReedPath tidy;
    if (!reed_path_confine(path, &tidy, &error) ||
        !reed_image_write_png(image, reed_path_join(job->folder, tidy.text).text, &error)) {
        reed_error_set(&error, path, "%s", error.message);
        import_fail(import_of(job), &error);
    }
}

static const char *bring(ReedImportJob *job, const char *from, const char *folder) {
    ReedError error;
    ImageFile file;
    ReedImage converted = {0};
    const char *path = NULL;
    if (open_image(job, from, &file, &error) && examine(job, &file, &converted, &error)) {
        const char *name = reed_path_name(from), *dot = strrchr(name, '.');
        ReedString stem = {name, dot ? (size_t)(dot - name) : strlen(name)};
        path =
            reed_import_path(job, folder, reed_arena_string(job->arena, stem), file.format->suffix);
    }

    if (!path) {
        lose_image(job, &error);
    } else if (converted.pixels) {
        reed_import_write_image(job, path, &converted);
    } else {
        reed_import_write(job, path, reed_bytes_string(file.bytes));
    }

    reed_image_free(&converted);
    reed_free(file.bytes.data);
    return path;
}

const char *reed_import_image(ReedImportJob *job, const char *from, const char *folder) {
    ReedMap *images = &import_of(job)->images;
    const char *path = reed_map_get_pointer(images, key_of(from));
    if (!path) {
        path = bring(job, from, folder);
        reed_map_set_pointer(images, key_of(from), path ? path : "");
    }
    return path && *path ? path : NULL;
}

static ReedLinearImage in_linear_light(const ReedImage *encoded) {
    size_t count = (size_t)encoded->width * encoded->height;
    ReedLinearImage image = {encoded->width, encoded->height, REED_NEW_ARRAY(ReedColor, count)};
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = encoded->pixels + i * 4;
        const float step = 1.0f / UINT8_MAX;
        image.pixels[i] =
            (ReedColor){reed_srgb_to_linear(pixel[0] * step), reed_srgb_to_linear(pixel[1] * step),
                        reed_srgb_to_linear(pixel[2] * step), pixel[3] * step};
    }
    return image;
}

static bool decode(ReedImportJob *job, const ImageFile *file, ReedLinearImage *image,
                   ReedError *error) {
    ReedString bytes = reed_bytes_string(file->bytes);
    if (!file->format->decode) {
        const ReedImporter *decoders = own_decoders(job, error);
        return decoders && decoders->decode_image(file->name, bytes, image, error);
    }

    ReedImage encoded = {0};
    bool is_read = file->format->decode(file->name, bytes, &encoded, error);
    if (is_read) {
        *image = in_linear_light(&encoded);
    }
    reed_image_free(&encoded);
    return is_read;
}

bool reed_import_read_image(ReedImportJob *job, const char *from, ReedLinearImage *image) {
    ReedError error;
    ImageFile file;
    bool is_read = open_image(job, from, &file, &error) && decode(job, &file, image, &error);
    if (!is_read) {
        lose_image(job, &error);
    }
    reed_free(file.bytes.data);
    return is_read;
}
