// Through libjpeg's own interface. TurboJPEG's tells only of a file's first warning, so a harmless
// one would hide that the rest is missing.
#include "images.h"

#include <setjmp.h>
#include <stdio.h>

// This needs <stdio.h> first,
#include <jpeglib.h>

// and this needs both.
#include <jerror.h>

/// Real progressive files have about ten scans, and each costs a pass over the image.
#define SCAN_LIMIT 500

/// Huffman coding spends at least a bit on each block of 8 by 8.
#define MOST_PIXELS_IN_A_BYTE 512

/// libjpeg reports errors by longjmp, so all that must survive one lives here, outside its frame.
typedef struct Decoder {
    struct jpeg_decompress_struct state; ///< First, so that libjpeg's pointer is one to this.
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;

    const char *file;
    ReedImage *image;
    ReedError *error;
} Decoder;

static _Noreturn void give_up(j_common_ptr state, const char *cause) {
    Decoder *decoder = (Decoder *)state;
    reed_error_set(decoder->error, decoder->file, "this JPEG image is damaged: %s", cause);
    longjmp(decoder->escape, 1);
}

static void on_error(j_common_ptr state) {
    char cause[JMSG_LENGTH_MAX];
    state->err->format_message(state, cause);
    give_up(state, cause);
}

/// After these warnings libjpeg makes pixels up. The rest, such as stray bytes between markers,
/// lose nothing.
static void on_message(j_common_ptr state, int level) {
    (void)level;
    int code = state->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC ||
        code == JWRN_HUFF_BAD_CODE || code == JWRN_ARITH_BAD_CODE) {
        on_error(state);
    }
}

static void on_progress(j_common_ptr state) {
    if (((Decoder *)state)->state.input_scan_number > SCAN_LIMIT) {
        give_up(state, "it has too many scans");
    }
}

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

static bool read_pixels(Decoder *decoder, ReedString bytes, uint32_t shrinking) {
    struct jpeg_decompress_struct *state = &decoder->state;
    jpeg_create_decompress(state);
    state->progress = &decoder->progress;
    jpeg_mem_src(state, (const unsigned char *)bytes.text, bytes.length);
    jpeg_read_header(state, TRUE);
    if (!image_check_size(decoder->file, state->image_width, state->image_height, decoder->error)) {
        return false;
    }

    size_t pixel_count = (size_t)state->image_width * state->image_height;
    if (!state->arith_code && pixel_count / MOST_PIXELS_IN_A_BYTE > bytes.length) {
        give_up((j_common_ptr)state, "the file is cut short");
    }

    bool has_inks = state->out_color_space == JCS_CMYK;
    state->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    state->scale_denom = shrinking;
    jpeg_start_decompress(state);

    *decoder->image = reed_image_create(state->output_width, state->output_height);
    while (state->output_scanline < state->output_height) {
        JSAMPROW row = reed_image_pixel(decoder->image, 0, state->output_scanline);
        jpeg_read_scanlines(state, &row, 1);
    }
    if (has_inks) {
        convert_inks(decoder->image);
    }
    return true;
}

static bool decode(Decoder *decoder, ReedString bytes, uint32_t shrinking) {
    if (setjmp(decoder->escape)) {
        reed_image_free(decoder->image);
        return false;
    }
    return read_pixels(decoder, bytes, shrinking);
}

bool jpeg_decode(const char *file, ReedString bytes, uint32_t shrinking, ReedImage *image,
                 ReedError *error) {
    *image = (ReedImage){0};
    Decoder decoder = {.progress = {on_progress}, .file = file, .image = image, .error = error};
    decoder.state.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;

    bool done = decode(&decoder, bytes, shrinking);
    jpeg_destroy_decompress(&decoder.state);
    return done;
}
