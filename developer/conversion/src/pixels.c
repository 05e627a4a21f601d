#include "import.h"
#include "tga.h"

#include <reed/import_pixels.h>

static bool decode_tga(const char *file, ReedString bytes, ReedLinearImage *image,
                       ReedError *error) {
    ReedImage encoded = {0};
    bool is_read = tga_decode(file, bytes, &encoded, error);
    size_t count = is_read ? (size_t)encoded.width * encoded.height : 0;
    *image = (ReedLinearImage){encoded.width, encoded.height,
                               is_read ? REED_NEW_ARRAY(ReedColor, count) : NULL};
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = encoded.pixels + i * 4;
        const float step = 1.0f / UINT8_MAX;
        image->pixels[i] =
            (ReedColor){reed_srgb_to_linear(pixel[0] * step), reed_srgb_to_linear(pixel[1] * step),
                        reed_srgb_to_linear(pixel[2] * step), pixel[3] * step};
    }
    reed_image_free(&encoded);
    return is_read;
}

/// The other decoders are the asset importer's. The job's thread may not touch the program's host,
/// so it loads that module into one of its own.
static bool decode_other(ReedImport *import, const char *file, ReedString bytes,
                         ReedLinearImage *image, ReedError *error) {
    import->decoders = import->decoders ? import->decoders : reed_host_create();
    if (!reed_host_start(import->decoders, "import", error)) {
        return false;
    }

    const ReedImporter *importer = reed_host_service(import->decoders, REED_IMPORTER_SERVICE);
    return importer->decode_image(file, bytes, image, error);
}

bool reed_import_read_image(ReedImportJob *job, const char *from, ReedLinearImage *image) {
    ReedError error;
    ReedBytes bytes = {0};
    const char *name = reed_path_name(from);
    bool is_read =
        reed_file_read(from, FILE_SIZE_LIMIT, &bytes, &error) &&
        (reed_path_has_suffix(from, ".tga")
             ? decode_tga(name, reed_bytes_string(bytes), image, &error)
             : decode_other((ReedImport *)job, name, reed_bytes_string(bytes), image, &error));
    if (!is_read) {
        reed_import_lose_error(job, &error);
    }
    reed_free(bytes.data);
    return is_read;
}
