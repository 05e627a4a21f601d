// Only the first pass of the first technique counts.
#include "materials.h"

#include "script.h"

#include <reed/number.h>

#include <math.h>

typedef struct Draft {
    Game *game;
    const char *name;
    const OgreNode *pass;
    Material *material;
} Draft;

static float unit(float value) {
    return REED_CLAMP(value, 0, 1);
}

ReedColor color_from_display(float red, float green, float blue, float alpha) {
    return (ReedColor){reed_srgb_to_linear(unit(red)), reed_srgb_to_linear(unit(green)),
                       reed_srgb_to_linear(unit(blue)), unit(alpha)};
}

static const OgreNode *pass_of(const OgreNode *material) {
    return ogre_object(ogre_object(material, "technique"), "pass");
}

static void lose(const Draft *draft, const OgreNode *node, const char *what) {
    ogre_lose(draft->game, node, "material \"%s\" goes without its %s", draft->name, what);
}

static ReedName map_named(const Draft *draft, const char *name) {
    const char *path = *name ? game_texture(draft->game, name, draft->pass->file) : NULL;
    return reed_name(path ? path : "");
}

/// The exporter that writes physically based materials gives Blender's colours, which are linear.
static ReedColor read_color(const Draft *draft, const char *name, float fallback, bool is_linear) {
    float parts[4] = {fallback, fallback, fallback, 1};
    ogre_numbers(draft->pass, name, parts, 4);
    return is_linear ? (ReedColor){unit(parts[0]), unit(parts[1]), unit(parts[2]), unit(parts[3])}
                     : color_from_display(parts[0], parts[1], parts[2], parts[3]);
}

/// `specular` is a colour, perhaps an alpha, and the exponent of a Blinn-Phong highlight.
static float roughness_of_highlight(const OgreNode *pass) {
    float parts[5] = {0};
    uint32_t count = ogre_numbers(pass, "specular", parts, 5);
    if (count < 4 || parts[0] + parts[1] + parts[2] <= 0) {
        return 1;
    }
    return powf(2 / (fmaxf(parts[count - 1], 0) + 2), 0.25f);
}

static void read_lighting(const Draft *draft) {
    ReedMaterial *look = &draft->material->look;
    const OgreNode *shaders = ogre_object(draft->pass, "rtshader_system");
    bool is_physical = false;
    for (uint32_t i = 0; shaders && i < shaders->children.count; i++) {
        const OgreNode *stage = shaders->children.items[i];
        const char *kind = ogre_word(stage, 1);
        if (same(kind, "metal_roughness")) {
            is_physical = true;
            look->metallic_roughness_map = map_named(draft, ogre_word(stage, 3));
        } else if (same(kind, "normal_map")) {
            look->normal_map = map_named(draft, ogre_word(stage, 2));
        }
    }

    look->unlit = ogre_says(draft->pass, "lighting", "off");
    draft->material->has_vertex_colors =
        look->unlit || ogre_says(draft->pass, "diffuse", "vertexcolour");
    if (look->unlit) {
        return;
    }

    look->base_color = read_color(draft, "diffuse", 1, is_physical);
    const char *glow = ogre_property(draft->pass, "emissive") ? "emissive" : "self_illumination";
    look->emissive = read_color(draft, glow, 0, is_physical);
    look->emissive.a = 1;

    float surface[2] = {0};
    ogre_numbers(draft->pass, "specular", surface, 2);
    look->roughness = is_physical ? unit(surface[0]) : roughness_of_highlight(draft->pass);
    look->metallic = is_physical ? unit(surface[1]) : 0;
}

static void read_blending(const Draft *draft) {
    Material *material = draft->material;
    const OgreNode *blend = ogre_property(draft->pass, "scene_blend");
    const char *source = ogre_word(blend, 1), *target = ogre_word(blend, 2);
    material->is_additive = same(source, "add") || same(target, "one");

    const OgreNode *rejection = ogre_property(draft->pass, "alpha_rejection");
    float threshold = 0;
    if (strncmp(ogre_word(rejection, 1), "greater", strlen("greater")) == 0) {
        double value = 0;
        reed_number_parse(reed_string(ogre_word(rejection, 2)), &value);
        threshold = unit((float)fmin(value / UINT8_MAX, 1));
    }

    bool replaces =
        !blend || same(source, "replace") || (same(source, "one") && same(target, "zero"));
    if (threshold > 0) {
        material->look.alpha_mode = REED_ALPHA_CUTOUT;
        material->look.alpha_cutoff = threshold;
    } else if (!replaces) {
        material->look.alpha_mode = REED_ALPHA_BLEND;
    }
    if (!replaces && !material->is_additive && !same(source, "alpha_blend") &&
        !same(target, "one_minus_src_alpha")) {
        lose(draft, blend, "way of blending, and blends by alpha");
    }

    material->look.two_sided = ogre_says(draft->pass, "cull_hardware", "none");
}

/// Ogre scales an image about its middle.
static void read_placing(const OgreNode *layer, ReedMaterial *look) {
    float scale[2] = {1, 1}, scroll[2] = {0};
    ogre_numbers(layer, "scale", scale, 2);
    ogre_numbers(layer, "scroll", scroll, 2);
    if (fabsf(scale[0]) > 1e-6f && fabsf(scale[1]) > 1e-6f) {
        look->tiling = (ReedVec2){1 / scale[0], 1 / scale[1]};
        look->offset =
            (ReedVec2){(1 - look->tiling.x) / 2 + scroll[0], (1 - look->tiling.y) / 2 + scroll[1]};
    }
}

static ReedWrap read_wrap(const Draft *draft, const OgreNode *modes, const char *mode) {
    if (same(mode, "border")) {
        lose(draft, modes, "border colour, and repeats its texture's edge");
    }
    return same(mode, "mirror")                          ? REED_WRAP_MIRROR
           : same(mode, "clamp") || same(mode, "border") ? REED_WRAP_CLAMP
                                                         : REED_WRAP_REPEAT;
}

/// Each property has one word for all, or one for each: U and V, and shrinking and magnifying.
static ReedGlbSampler read_sampler(const Draft *draft, const OgreNode *layer) {
    const OgreNode *modes = ogre_property(layer, "tex_address_mode");
    const OgreNode *filters = ogre_property(layer, "filtering");
    const char *magnifying = ogre_word(filters, *ogre_word(filters, 2) ? 2 : 1);
    return (ReedGlbSampler){read_wrap(draft, modes, ogre_word(modes, 1)),
                            read_wrap(draft, modes, ogre_word(modes, *ogre_word(modes, 2) ? 2 : 1)),
                            same(magnifying, "none") || same(magnifying, "point")};
}

static void read_layer(const Draft *draft, const OgreNode *layer, bool *has_base) {
    static const char *const effects[] = {"anim_texture", "cubic_texture", "env_map",   "rotate",
                                          "rotate_anim",  "scroll_anim",   "wave_xform"};
    for (size_t i = 0; i < REED_COUNT(effects); i++) {
        const OgreNode *effect = ogre_property(layer, effects[i]);
        if (effect && !same(ogre_word(effect, 1), "off")) {
            lose(draft, effect, effects[i]);
        }
    }

    const OgreNode *set = ogre_property(layer, "tex_coord_set");
    if (set && !same(ogre_word(set, 1), "0")) {
        lose(draft, set, "tex_coord_set, and uses the first");
    }

    ReedMaterial *look = &draft->material->look;
    const char *image = ogre_word(ogre_property(layer, "texture"), 1);
    if (ogre_property(ogre_object(layer, "rtshader_system"), "normal_map")) {
        look->normal_map = map_named(draft, image);
    } else if (*has_base && ogre_says(layer, "colour_op", "add")) {
        look->emissive_map = map_named(draft, image);
        look->emissive = (ReedColor){1, 1, 1, 1};
    } else if (*has_base) {
        lose(draft, layer, "further texture units");
    } else if (*image) {
        *has_base = true;
        look->base_color_map = map_named(draft, image);
        read_placing(layer, look);
        draft->material->sampler = read_sampler(draft, layer);
        if (ogre_says(layer, "colour_op", "replace")) {
            look->base_color = (ReedColor){1, 1, 1, look->base_color.a};
            look->unlit = true;
        }
    }
}

static void read_material(const Draft *draft, const OgreNode *technique) {
    read_lighting(draft);
    read_blending(draft);

    bool has_base = false;
    REED_ARRAY_EACH(child, &draft->pass->children) {
        const char *kind = ogre_word(*child, 0);
        if (same(kind, "texture_unit")) {
            read_layer(draft, *child, &has_base);
        } else if (strstr(kind, "_program_ref")) {
            lose(draft, draft->pass, "GPU programs");
        }
    }
    REED_ARRAY_EACH(child, &technique->children) {
        if (*child != draft->pass && same(ogre_word(*child, 0), "pass")) {
            lose(draft, *child, "further passes");
        }
    }
}

const Material *material_named(Game *game, const char *name, const char *user) {
    Material *material = game_recall(game, TOPIC_MATERIAL, name);
    if (material) {
        return material;
    }

    material = REED_ARENA_NEW(game->arena, Material, 1);
    reed_type_initialize(REED_TYPE(ReedMaterial), &material->look);
    material->look.roughness = 1;
    material->look.unlit = same(name, "BaseWhiteNoLighting");
    game_note(game, TOPIC_MATERIAL, name, material);

    const OgreNode *node = ogre_definition(game, "material", name);
    if (pass_of(node)) {
        read_material(&(Draft){game, name, pass_of(node), material},
                      ogre_object(node, "technique"));
    } else if (!node && *name && !same(name, "BaseWhite") && !material->look.unlit) {
        reed_import_lose(game->job, user, "no script defines the material \"%s\", so it is white",
                         name);
    }
    return material;
}

const char *material_image_name(Game *game, const char *name) {
    const OgreNode *pass = pass_of(ogre_definition(game, "material", name));
    const char *image = ogre_word(ogre_property(ogre_object(pass, "texture_unit"), "texture"), 1);
    return *image ? image : NULL;
}
