// EDEN's UI, whose lengths are percentages of the window.
#include "components.h"

#include "ogre/materials.h"

#include <reed/ui.reflect.h>
#include <reed/ui_components.h>

/// The window in units, by Reed's default.
#define WINDOW_WIDTH 1280.0f
#define WINDOW_HEIGHT 720.0f

/// Ogre sizes text by its tallest letters with their descenders, and Reed by the em.
#define EMS_IN_LINE 1.2f

/// In percent.
typedef struct Frame {
    float x, y, width, height;
} Frame;

static const Frame window = {50, 50, 100, 100};

static float percent(const Arguments *arguments, const char *key) {
    float value = argument_number(arguments, key, 0);
    value = alike(arguments->component->name, "BUTTON") ? value : truncf(value);
    return REED_CLAMP(value, 0, 100);
}

/// Text hangs from its position.
static Frame frame_of(const Arguments *arguments) {
    Frame frame = {percent(arguments, "XPos"), percent(arguments, "YPos")};
    if (alike(arguments->component->name, "TEXT")) {
        frame.y += percent(arguments, "Tam") / 2;
    } else {
        frame.width = percent(arguments, "Width");
        frame.height = percent(arguments, "Height");
    }
    return frame;
}

/// Text lies on a panel of its own, so Ogre draws it over the images of its depth.
static int32_t depth_of(const Arguments *arguments) {
    float depth = argument_number(arguments, "Depth", 0);
    bool is_text = alike(arguments->component->name, "TEXT");
    return 2 * (int32_t)REED_CLAMP(depth, 0, UINT16_MAX) + is_text;
}

/// It names a material, which as a rule is named after its image.
static ReedName image_of(const Arguments *arguments, const char *key) {
    Game *game = arguments->game;
    const char *name = argument_text(arguments, key), *inner = material_image_name(game, name);
    name = inner && reed_source_find(game->files, inner) ? inner : name;
    const char *path = game_texture(game, name, arguments->file);
    return reed_name(path ? path : "");
}

static void add_text(const Arguments *arguments, Entity *entity) {
    ReedUiText *text = ENTITY_ADD(arguments->game, entity, ReedUiText);
    const char *font =
        game_asset(arguments->game, "font", argument_text(arguments, "Font"), arguments->file);
    ReedVec3 color = argument_vector(arguments, "Color", reed_vec3(255, 255, 255));
    text->text = reed_name(argument_text(arguments, "Text"));
    text->font = reed_name(font ? font : "");
    text->size = percent(arguments, "Tam") * WINDOW_HEIGHT / 100 / EMS_IN_LINE;
    text->color = color_from_display(color.x / 255, color.y / 255, color.z / 255, 1);
    text->align = REED_UI_TEXT_CENTER;
    text->wrap = false;
}

static void add_look(const Arguments *arguments, Entity *entity) {
    Game *game = arguments->game;
    const char *kind = arguments->component->name;
    if (alike(kind, "TEXT")) {
        add_text(arguments, entity);
    } else if (alike(kind, "BAR")) {
        ENTITY_ADD(game, entity, ReedUiBar)->image = image_of(arguments, "Texture");
    } else if (alike(kind, "BUTTON")) {
        ReedUiButton *button = ENTITY_ADD(game, entity, ReedUiButton);
        button->image = image_of(arguments, "Texture1");
        button->hover_image = image_of(arguments, "Texture2");
        button->pressed_image = image_of(arguments, "Texture3");
    } else {
        // With no image it would be a white rectangle, perhaps over everything.
        ReedUiImage *image = ENTITY_ADD(game, entity, ReedUiImage);
        image->image = image_of(arguments, "Texture");
        image->color.a = image->image.id != 0 ? 1 : 0;
    }
}

static void add_element(const Arguments *arguments, Frame outer, Entity *entity) {
    Frame frame = frame_of(arguments);
    float width = fmaxf(outer.width, 1), height = fmaxf(outer.height, 1);
    ReedUiElement *element = ENTITY_ADD(arguments->game, entity, ReedUiElement);
    element->relative_offset =
        (ReedVec2){(frame.x - outer.x) / width, (frame.y - outer.y) / height};
    element->relative_size = (ReedVec2){frame.width / width, frame.height / height};
    element->depth = depth_of(arguments);
    element->click_through = !alike(arguments->component->name, "BUTTON");

    // A size of zero would fit the content, where EDEN shows nothing.
    bool is_text = alike(arguments->component->name, "TEXT");
    bool is_flat = is_text ? percent(arguments, "Tam") == 0 : frame.width * frame.height == 0;
    element->opacity = is_flat ? 0 : 1;
    add_look(arguments, entity);
}

/// A bar that an image frames, or text in line with an image, can be part of the image's element,
/// and is then placed by its padding.
static bool share_element(const Arguments *arguments, Frame outer, Entity *entity) {
    Frame frame = frame_of(arguments);
    const ReedUiElement *element = entity_part(entity, REED_TYPE(ReedUiElement));
    bool is_text = alike(arguments->component->name, "TEXT");
    float height = is_text ? percent(arguments, "Tam") : frame.height;
    bool is_covered = fabsf(frame.y - outer.y) < (outer.height + height) / 2 &&
                      depth_of(arguments) < element->depth;
    if (!entity_part(entity, REED_TYPE(ReedUiImage)) || entity_part(entity, REED_TYPE(ReedUiBar)) ||
        frame.x != outer.x || (!is_text && frame.y != outer.y) || height == 0 || is_covered) {
        return false;
    }

    float across = is_text ? 0 : (outer.width - frame.width) / 2;
    float down = (outer.height - height) / 2 - fabsf(frame.y - outer.y);
    ENTITY_ADD(arguments->game, entity, ReedUiLayout)->padding =
        (ReedVec2){across * WINDOW_WIDTH / 100, down * WINDOW_HEIGHT / 100};
    add_look(arguments, entity);

    ReedUiText *text = entity_part(entity, REED_TYPE(ReedUiText));
    if (text) {
        text->vertical_align = frame.y < outer.y ? REED_UI_VERTICAL_TOP : REED_UI_VERTICAL_BOTTOM;
    }
    return true;
}

static void add_cursor(const Arguments *image, Entity *entity) {
    ReedUiCursor *cursor = ENTITY_ADD(image->game, entity, ReedUiCursor);
    cursor->image = image_of(image, "Texture");
    cursor->size = (ReedVec2){percent(image, "Width") * WINDOW_WIDTH / 100,
                              percent(image, "Height") * WINDOW_HEIGHT / 100};
}

void interface_convert(Game *game, const Record *record, const char *file, Entity *entity) {
    const Component *cursor = record_component(record, "CURSOR");
    const Component *image = record_component(record, "IMAGE");
    if (cursor) {
        add_cursor(&(Arguments){game, file, record->name, image ? image : cursor}, entity);
    }

    // An entity is one element, so any others go inside the first.
    static const char *const kinds[] = {"BUTTON", "IMAGE", "BAR", "TEXT"};
    Frame outer = window;
    for (size_t i = 0; i < REED_COUNT(kinds); i++) {
        Arguments arguments = {game, file, record->name, record_component(record, kinds[i])};
        if (!arguments.component || (cursor && arguments.component == image)) {
            continue;
        }

        if (!entity_part(entity, REED_TYPE(ReedUiElement))) {
            add_element(&arguments, window, entity);
            outer = frame_of(&arguments);
            continue;
        }

        if (share_element(&arguments, outer, entity)) {
            continue;
        }

        Entity *child = entity_add_child(game, entity, in_lower_case(game->arena, kinds[i]));
        add_element(&arguments, outer, child);
        ((ReedUiElement *)entity_part(child, REED_TYPE(ReedUiElement)))->floating = true;
    }
}
