// Comparing a game's picture with its reference.
#include "internal.h"

#include <reed/image.h>
#include <reed/render_choices.h>

#include <stdlib.h>

#define REFERENCE_SIZE_LIMIT REED_MIB(512)

static ReedPath picture_path(const char *stem, const char *kind) {
    ReedText name = {0};
    reed_text_format(&name, "%s.%s.png", stem, kind);
    ReedPath path = reed_path_normalize(name.text);
    reed_text_free(&name);
    return path;
}

void screenshots_remove(const char *stem) {
    reed_file_remove(picture_path(stem, "actual").text, NULL);
    reed_file_remove(picture_path(stem, "difference").text, NULL);
}

static void leave_picture(const Photographer *photographer, const char *kind,
                          const ReedImage *image) {
    ReedError error;
    ReedPath path = picture_path(photographer->stem, kind);
    if (reed_image_write_png(image, path.text, &error)) {
        reed_text_format(photographer->notes, "%s: %s\n", kind, path.text);
    } else {
        reed_log_error(REED_LOG_ERROR, LOG_CATEGORY, &error);
    }
}

static bool draw(Photographer *photographer, ReedGame *game, ReedImage *image, ReedError *error) {
    ReedDisplay *display = &photographer->display;
    if (!display->gpu) {
        reed_world_render_settings(reed_game_world(game), &photographer->settings);
        if (!reed_display_open(display, photographer->host, NULL, false, &photographer->settings,
                               error)) {
            return false;
        }
    }

    ReedVec2 size = reed_input_window_size(reed_game_input(game));
    reed_game_wait_for_assets(game);
    reed_renderer_apply(display->renderer, reed_game_hand_over(game));
    reed_renderer_draw_still(display->renderer, (uint32_t)size.x, (uint32_t)size.y);
    return reed_renderer_read_picture(display->renderer, image) ||
           reed_gpu_check(display->gpu, error);
}

static bool read_reference(const ReedProject *project, const char *path, ReedImage *image,
                           ReedError *error) {
    ReedBytes bytes = {0};
    bool is_read = reed_project_read(project, path, REFERENCE_SIZE_LIMIT, &bytes, error) &&
                   reed_image_decode_png(path, reed_bytes_string(bytes), image, error);
    reed_free(bytes.data);
    return is_read || reed_error_set(error, NULL, "%s: %s", path, error->message);
}

/// Counts the pixels that differ, and paints over `reference`: those red, and the rest a pale grey.
static size_t mark_differences(const ReedImage *actual, ReedImage *reference, uint32_t threshold) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)actual->width * actual->height; i++) {
        const uint8_t *a = actual->pixels + 4 * i;
        uint8_t *b = reference->pixels + 4 * i;
        int gap = REED_MAX(abs(a[0] - b[0]), REED_MAX(abs(a[1] - b[1]), abs(a[2] - b[2])));
        bool differs = gap > (int)threshold;
        uint8_t grey = (uint8_t)(170 + (b[0] + b[1] + b[2]) / 9);
        const uint8_t mark[] = {differs ? 255 : grey, differs ? 0 : grey, differs ? 0 : grey, 255};
        memcpy(b, mark, sizeof mark);
        count += differs;
    }
    return count;
}

static bool compare(const Photographer *photographer, const Screenshot *screenshot,
                    const ReedImage *actual, ReedImage *reference, ReedError *error) {
    const char *path = reed_name_text(screenshot->reference);
    if (actual->width != reference->width || actual->height != reference->height) {
        return reed_error_set(error, NULL, "the picture is %ux%u, and %s is %ux%u", actual->width,
                              actual->height, path, reference->width, reference->height);
    }

    size_t total = (size_t)actual->width * actual->height;
    size_t allowed = (size_t)(screenshot->tolerance * (double)total);
    size_t count = mark_differences(actual, reference, screenshot->threshold);
    if (count > allowed && !photographer->updates) {
        leave_picture(photographer, "difference", reference);
    }
    return count <= allowed ||
           reed_error_set(error, NULL, "%zu of %zu pixels differ from %s, and only %zu may", count,
                          total, path, allowed);
}

static bool update(const Photographer *photographer, const ReedProject *project, const char *path,
                   const ReedImage *actual, ReedError *error) {
    ReedPath target;
    if (!reed_project_locate(project, path, &target, error) ||
        !reed_image_write_png(actual, target.text, error)) {
        return reed_error_set(error, NULL, "%s: %s", path, error->message);
    }
    reed_text_format(photographer->notes, "updated: %s\n", path);
    return true;
}

bool screenshot_check(Photographer *photographer, ReedGame *game, const Screenshot *screenshot,
                      ReedError *error) {
    ReedImage actual = {0};
    if (!draw(photographer, game, &actual, error)) {
        reed_image_free(&actual);
        return false;
    }

    const ReedProject *project = reed_game_project(game);
    const char *path = reed_name_text(screenshot->reference);
    ReedImage reference = {0};
    bool matches = read_reference(project, path, &reference, error) &&
                   compare(photographer, screenshot, &actual, &reference, error);
    if (!matches && photographer->updates) {
        matches = update(photographer, project, path, &actual, error);
    } else if (!matches) {
        leave_picture(photographer, "actual", &actual);
        reed_error_set(error, NULL,
                       "%s\n  if the picture is right, --update makes it the reference",
                       error->message);
    }

    reed_image_free(&reference);
    reed_image_free(&actual);
    return matches;
}
