#include "thumbnails.h"

#include <reed/clock.h>
#include <reed/target.h>

#include <inttypes.h>
#include <stdio.h>

#define CACHE_FOLDER "thumbnails"
#define FILE_SIZE_LIMIT REED_MIB(1)

/// So many are kept on the GPU, besides those in sight.
#define KEPT_LIMIT 400

/// No more work is begun in a frame after this long.
#define WORK_SECONDS 0.002
#define WAITING_FRAME_SECONDS 0.01

#define ICON_SIZE 40.0f
#define BADGE_ICON_SIZE 12.0f

static Thumbnail *find(Thumbnails *thumbnails, const char *path) {
    Thumbnail *thumbnail = reed_map_get_pointer(&thumbnails->by_path, hash_path(path));
    if (!thumbnail) {
        thumbnail = REED_NEW(Thumbnail);
        thumbnail->path = reed_name(path);
        reed_map_set_pointer(&thumbnails->by_path, hash_path(path), thumbnail);
        REED_ARRAY_PUSH(&thumbnails->all, thumbnail);
    }

    if (thumbnail->epoch != thumbnails->epoch && thumbnail->drawn_frame != thumbnails->frame) {
        REED_ARRAY_PUSH(&thumbnails->wanted, thumbnail);
    }
    thumbnail->drawn_frame = thumbnails->frame;
    return thumbnail;
}

static void draw_badge(ReedGui *gui, ReedRect rect, ReedIcon icon, ReedGuiColor color) {
    float radius = BADGE_ICON_SIZE / 2 + 3;
    ReedVec2 center = {rect.x + rect.width - radius + 2, rect.y + rect.height - radius + 2};
    reed_gui_draw_circle(gui, center, radius, REED_GUI_WELL, 0);
    reed_gui_draw_icon(gui, center, BADGE_ICON_SIZE, icon, color);
}

void thumbnail_draw(Thumbnails *thumbnails, const char *path, ReedRect rect) {
    ReedGui *gui = thumbnails->workspace->gui;
    const ReedCatalogEntry *entry = reed_catalog_find(thumbnails->catalog, path);
    ReedFileType type = entry ? reed_catalog_type(thumbnails->catalog, entry)
                              : reed_file_type_of(thumbnails->workspace->host, path);
    bool has_picture = shot_suits(type.kind) && !reed_path_has_suffix(path, REED_TARGET_SUFFIX);
    const Thumbnail *thumbnail = entry && has_picture ? find(thumbnails, path) : NULL;
    ReedVec2 center = {rect.x + rect.width / 2, rect.y + rect.height / 2};

    if (!thumbnail || !thumbnail->texture.generation) {
        reed_gui_draw_icon(gui, center, ICON_SIZE, type.icon, type.color);
        if (thumbnail && thumbnail->has_failed) {
            draw_badge(gui, rect, REED_ICON_WARNING, REED_GUI_WARNING);
        }
        return;
    }

    float scale = fminf(rect.width / thumbnail->size.x, rect.height / thumbnail->size.y);
    ReedVec2 size = {fmaxf(floorf(thumbnail->size.x * scale), 1),
                     fmaxf(floorf(thumbnail->size.y * scale), 1)};
    ReedRect picture = {floorf(center.x - size.x / 2), floorf(center.y - size.y / 2), size.x,
                        size.y};
    reed_gui_draw_rect(gui, picture, REED_GUI_RAISED, 0, 0);
    reed_gui_draw_image(gui, picture, thumbnail->texture);
    if (strcmp(type.kind, "prefab") == 0) {
        draw_badge(gui, rect, type.icon, type.color);
    }

    reed_gui_push_scope(gui, entry->name);
    reed_gui_mark(gui, "thumbnail", picture);
    reed_gui_pop_scope(gui);
}

static void read_cache(void *user) {
    Task *task = user;
    ReedBytes bytes;
    if (reed_file_read(task->file.text, FILE_SIZE_LIMIT, &bytes, NULL) &&
        !reed_image_decode_png(task->file.text, reed_bytes_string(bytes), &task->image, NULL)) {
        task->image = (ReedImage){0};
    }
    if (REED_MAX(task->image.width, task->image.height) > THUMBNAIL_SIZE) {
        reed_image_free(&task->image);
    }
    reed_free(bytes.data);
}

/// Each asset has a folder, so that its older pictures are easily removed.
static void write_cache(void *user) {
    const Task *task = user;
    reed_file_remove(reed_path_parent(task->file.text).text, NULL);
    reed_image_write_png(&task->image, task->file.text, NULL);
}

static void show(Thumbnails *thumbnails, Thumbnail *thumbnail, const ReedImage *image) {
    ReedGpu *gpu = thumbnails->workspace->gpu;
    REED_ARRAY_PUSH(&thumbnails->retired, thumbnail->texture);
    thumbnail->texture = (ReedTexture){0};
    thumbnail->size = (ReedVec2){(float)image->width, (float)image->height};
    if (image->pixels) {
        thumbnail->texture = reed_texture_create(
            gpu, &(ReedTextureDesc){"thumbnail", image->width, image->height, REED_FORMAT_RGBA8});
        reed_texture_write(gpu, thumbnail->texture, 0, image->pixels);
    }
    reed_gui_request_frame(thumbnails->workspace->gui, 0);
}

static void end_task(Thumbnails *thumbnails, Task *task) {
    shot_free(&task->shot, thumbnails->catalog);
    reed_image_free(&task->image);
    task->thumbnail->is_under_way = false;
    task->step = STEP_NONE;
}

static void begin_task(Thumbnails *thumbnails, Task *task, Thumbnail *thumbnail) {
    ReedCatalog *catalog = thumbnails->catalog;
    shot_plan(&task->shot, catalog, thumbnail->path);
    uint64_t key = task->shot.key;
    bool is_new = key != thumbnail->key;
    task->thumbnail = thumbnail;
    thumbnail->epoch = thumbnails->epoch;
    thumbnail->key = key;

    if (is_new && key == 0) {
        show(thumbnails, thumbnail, &task->image);
    }
    if (!is_new || key == 0) {
        end_task(thumbnails, task);
        return;
    }

    char name[64];
    snprintf(name, sizeof name, CACHE_FOLDER "/%016" PRIx64 "/%016" PRIx64 ".png",
             hash_path(reed_name_text(thumbnail->path)), key);
    task->file =
        reed_path_join(reed_project_cache_folder(reed_editor_project(catalog->editor)), name);
    task->step = STEP_READING;
    thumbnail->is_under_way = true;
    reed_jobs_start(catalog->jobs, &task->job, read_cache, task);
}

static void advance_task(Thumbnails *thumbnails, Task *task) {
    ReedCatalog *catalog = thumbnails->catalog;
    if (!reed_jobs_finished(catalog->jobs, &task->job)) {
        return;
    }

    if (task->step == STEP_READING && !task->image.pixels) {
        task->step = STEP_MAKING;
    }
    if (task->step == STEP_MAKING && !shot_advance(&task->shot, catalog, &thumbnails->stage,
                                                   thumbnails->workspace->gpu, &task->image)) {
        return;
    }

    if (task->step != STEP_WRITING) {
        task->thumbnail->has_failed = !task->image.pixels;
        show(thumbnails, task->thumbnail, &task->image);
    }
    if (task->step == STEP_MAKING && task->image.pixels) {
        task->step = STEP_WRITING;
        reed_jobs_start(catalog->jobs, &task->job, write_cache, task);
    } else {
        end_task(thumbnails, task);
    }
}

/// A picture takes long enough to be felt in a drag, or in a game.
static bool is_bad_moment(const Thumbnails *thumbnails) {
    const ReedGuiButtonState *buttons = reed_gui_input(thumbnails->workspace->gui)->buttons;
    return buttons[REED_MOUSE_LEFT].is_down || buttons[REED_MOUSE_RIGHT].is_down ||
           buttons[REED_MOUSE_MIDDLE].is_down ||
           reed_editor_is_in_transaction(thumbnails->catalog->editor) ||
           reed_editor_running_game(thumbnails->catalog->editor);
}

void thumbnails_render(Thumbnails *thumbnails) {
    if (is_bad_moment(thumbnails)) {
        return;
    }

    double end = reed_clock_seconds() + WORK_SECONDS;
    uint32_t next = 0;
    bool is_busy = thumbnails->wanted.count > 0;
    for (Task *task = thumbnails->tasks; task < thumbnails->tasks + THUMBNAILS_AT_ONCE; task++) {
        if (task->step != STEP_NONE && reed_clock_seconds() < end) {
            advance_task(thumbnails, task);
        }
        while (task->step == STEP_NONE && next < thumbnails->wanted.count &&
               reed_clock_seconds() < end) {
            Thumbnail *thumbnail = thumbnails->wanted.items[next++];
            if (!thumbnail->is_under_way && thumbnail->epoch != thumbnails->epoch) {
                begin_task(thumbnails, task, thumbnail);
            }
        }
        is_busy |= task->step != STEP_NONE;
    }

    if (is_busy) {
        reed_gui_request_frame(thumbnails->workspace->gui, WAITING_FRAME_SECONDS);
    }
}

/// Lets go of the half that came first, but for those in use.
static void forget_some(Thumbnails *thumbnails) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < thumbnails->all.count; i++) {
        Thumbnail *thumbnail = thumbnails->all.items[i];
        if (i >= thumbnails->all.count / 2 || thumbnail->is_under_way ||
            thumbnail->drawn_frame == thumbnails->frame) {
            thumbnails->all.items[kept++] = thumbnail;
        } else {
            reed_map_set(&thumbnails->by_path, hash_path(reed_name_text(thumbnail->path)), 0);
            REED_ARRAY_PUSH(&thumbnails->retired, thumbnail->texture);
            reed_free(thumbnail);
        }
    }
    thumbnails->all.count = kept;
}

static void destroy_retired(Thumbnails *thumbnails) {
    REED_ARRAY_EACH(texture, &thumbnails->retired) {
        reed_texture_destroy(thumbnails->workspace->gpu, *texture);
    }
    thumbnails->retired.count = 0;
}

void thumbnails_update(Thumbnails *thumbnails, uint64_t epoch) {
    if (thumbnails->all.count > KEPT_LIMIT) {
        forget_some(thumbnails);
    }

    destroy_retired(thumbnails);
    thumbnails->wanted.count = 0;
    thumbnails->epoch = epoch;
    thumbnails->frame++;
}

void thumbnails_free(Thumbnails *thumbnails) {
    for (Task *task = thumbnails->tasks; task < thumbnails->tasks + THUMBNAILS_AT_ONCE; task++) {
        reed_jobs_wait(thumbnails->catalog->jobs, &task->job);
        if (task->step != STEP_NONE) {
            end_task(thumbnails, task);
        }
    }
    REED_ARRAY_EACH(thumbnail, &thumbnails->all) {
        REED_ARRAY_PUSH(&thumbnails->retired, (*thumbnail)->texture);
        reed_free(*thumbnail);
    }

    destroy_retired(thumbnails);
    if (thumbnails->stage.renderer) {
        reed_renderer_destroy(thumbnails->stage.renderer);
    }
    reed_map_free(&thumbnails->by_path);
    REED_ARRAY_FREE(&thumbnails->all);
    REED_ARRAY_FREE(&thumbnails->wanted);
    REED_ARRAY_FREE(&thumbnails->retired);
}
