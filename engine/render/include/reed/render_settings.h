/// How the picture is drawn. The settings come in layers: the project's `render` section, scenes'
/// `render` components, and the player's choices. What none of them sets is left to the quality.
#pragma once

#include <reed/render.reflect.h>

/// A choice of all the settings that trade looks for speed.
REED_ENUM()
typedef enum ReedQuality {
    REED_QUALITY_LOWEST, ///< For a machine with no GPU.
    REED_QUALITY_LOW,
    REED_QUALITY_MEDIUM,
    REED_QUALITY_HIGH,
    REED_QUALITY_HIGHEST,
} ReedQuality;

/// How meshes are lit.
REED_ENUM()
typedef enum ReedRenderPipeline {
    REED_PIPELINE_DEFERRED, ///< Into a G-buffer, which a compute shader lights.
    REED_PIPELINE_FORWARD,  ///< As they are drawn, which allows MSAA.
} ReedRenderPipeline;

/// What turns the triangles of meshes into pixels.
REED_ENUM()
typedef enum ReedRasterizer {
    REED_RASTERIZER_AUTO, ///< Compute on GPUs that are known to rasterise slowly.
    REED_RASTERIZER_HARDWARE,
    REED_RASTERIZER_COMPUTE,
} ReedRasterizer;

/// How light becomes the colours of the picture.
REED_ENUM()
typedef enum ReedToneMapping {
    REED_TONE_MAPPING_NEUTRAL,  ///< Keeps base colours true, and compresses highlights.
    REED_TONE_MAPPING_AGX,      ///< Soft, with a long range in which bright colours pale to white.
    REED_TONE_MAPPING_ACES,     ///< Strong contrast, as on film.
    REED_TONE_MAPPING_FILMIC,   ///< Hable's: gentle contrast, and white at 5.6.
    REED_TONE_MAPPING_REINHARD, ///< Flat, and never quite white.
    REED_TONE_MAPPING_NONE,     ///< Clips at white.
} ReedToneMapping;

/// How jagged edges are smoothed.
REED_ENUM()
typedef enum ReedAntialiasing {
    REED_ANTIALIASING_NONE,
    REED_ANTIALIASING_FXAA,     ///< Smooths the edges that it finds in the picture.
    REED_ANTIALIASING_MSAA,     ///< Four samples a pixel. The deferred pipeline takes FXAA instead.
    REED_ANTIALIASING_TEMPORAL, ///< Blends frames, which also steadies what is finer than a pixel.
} ReedAntialiasing;

/// How the edges of shadows are drawn.
REED_ENUM()
typedef enum ReedShadowFilter {
    REED_SHADOW_FILTER_HARD,   ///< With one sample.
    REED_SHADOW_FILTER_SMOOTH, ///< Evenly blurred.
    REED_SHADOW_FILTER_SOFT,   ///< Sharp at the caster, and softer the farther they fall.
} ReedShadowFilter;

/// How finely corners and creases are darkened.
REED_ENUM()
typedef enum ReedAmbientOcclusion {
    REED_AMBIENT_OCCLUSION_OFF,
    REED_AMBIENT_OCCLUSION_HALF, ///< At half the picture's width and height.
    REED_AMBIENT_OCCLUSION_FULL,
} ReedAmbientOcclusion;

/// How the picture is drawn. As a component, it overrides the project's settings in the fields that
/// it sets.
REED_SETTINGS(.name = "render", .layered = true, .icon = REED_ICON_SETTINGS, .icon_color = 0xc3a6f0,
              .icon_order = 180)
typedef struct ReedRenderSettings {
    /// Fills in the settings that cost time, where nothing sets them.
    ReedQuality quality REED_FIELD(.initial = REED_QUALITY_HIGH);
    ReedRenderPipeline pipeline;
    ReedAntialiasing antialiasing;
    /// Brings back detail that temporal anti-aliasing softens.
    float sharpening REED_FIELD(.initial = 0.25f, .min = 0, .max = 1);
    /// The scene is drawn at this share of the picture's width and height. The UI stays sharp.
    float scale REED_FIELD(.initial = 1, .min = 0.25, .max = 2);

    /// In stops: each one doubles the brightness.
    float exposure REED_FIELD(.min = -32, .max = 32, .heading = "Exposure");
    /// Brings the picture's average to middle grey, as an eye adapts. `exposure` is added to that.
    bool auto_exposure;
    /// The most stops by which automatic exposure darkens, as a negative number.
    float least_exposure REED_FIELD(.initial = -6, .min = -16, .max = 16);
    /// The most stops by which automatic exposure brightens.
    float most_exposure REED_FIELD(.initial = 4, .min = -16, .max = 16);
    /// At 1, automatic exposure goes about two thirds of the way in a second.
    float adaptation_speed REED_FIELD(.initial = 2, .min = 0, .max = 100);

    /// Makes bright things glow.
    bool bloom REED_FIELD(.heading = "Bloom");
    /// The share of the light above the threshold that is spread.
    float bloom_intensity REED_FIELD(.initial = 0.3f, .min = 0, .max = 1);
    /// The brightness, after exposure, from which things glow. White is 1.
    float bloom_threshold REED_FIELD(.initial = 1, .min = 0, .max = 100);
    /// From a tight glow at 0 to a wide haze at 1.
    float bloom_spread REED_FIELD(.initial = 0.65f, .min = 0, .max = 1);

    ReedToneMapping tone_mapping REED_FIELD(.heading = "Colour");
    /// Multiplies the stops between each colour and middle grey.
    float contrast REED_FIELD(.initial = 1, .min = 0.25, .max = 2);
    /// 0 is black and white.
    float saturation REED_FIELD(.initial = 1, .min = 0, .max = 2);
    /// From blue at -1 to orange at 1.
    float warmth REED_FIELD(.min = -1, .max = 1);
    /// Multiplies the light, as a filter on the lens would.
    ReedColor tint REED_FIELD(.min = 0, .max = 16);
    /// How much of their light the corners lose.
    float vignette REED_FIELD(.min = 0, .max = 1);
    /// A .cube file or a PNG strip that grades the colours, after the tone curve.
    ReedName color_table REED_FIELD(.asset = "color_table");
    /// How far colours go towards what the table gives.
    float color_table_strength REED_FIELD(.initial = 1, .min = 0, .max = 1);

    /// Whether the sun casts shadows.
    bool sun_shadows REED_FIELD(.heading = "Shadows");
    /// How far from the camera the sun's shadows reach, in metres; 0 turns them off.
    float shadow_distance REED_FIELD(.min = 0, .max = 1e6);
    /// Texels along the side of each of the four shadow cascades.
    uint32_t shadow_size REED_FIELD(.min = 64, .max = 8192);
    ReedShadowFilter shadow_filter;
    /// How many point and spot lights have shadows at once: those that are largest in the picture.
    uint32_t lamp_shadows REED_FIELD(.max = 64);
    /// Texels along the side of each of a point light's six maps. A spot's one has twice as many.
    uint32_t lamp_shadow_size REED_FIELD(.min = 64, .max = 2048);
    /// About how many of those maps a frame may draw again. The rest wait their turn.
    uint32_t lamp_shadow_budget REED_FIELD(.min = 1, .max = 384);

    ReedAmbientOcclusion ambient_occlusion REED_FIELD(.heading = "Ambient light");
    /// Metres within which one surface darkens another.
    float ambient_occlusion_radius REED_FIELD(.initial = 1, .min = 0.01, .max = 100);
    /// More than 1 darkens more than is true, and 0 not at all.
    float ambient_occlusion_strength REED_FIELD(.initial = 1.5f, .min = 0, .max = 16);
    /// Texels along the side of the sky's reflection. A probe's has half as many, from 32 to 128.
    uint32_t reflection_size REED_FIELD(.min = 32, .max = 1024);
    /// How many faces of probes a frame may draw, six to a probe; 0 turns probes off.
    uint32_t probe_budget REED_FIELD(.max = 6000);
    /// Whether the scene's `fog` is drawn.
    bool fog REED_FIELD(.initial = true);

    /// The most samples taken of a texture seen at a slant.
    uint32_t anisotropy REED_FIELD(.min = 1, .max = 16, .heading = "Detail");
    /// How many pixels a level of detail may stray from the full mesh; 0 keeps full detail.
    float lod_error REED_FIELD(.min = 0, .max = 1000);
    /// Multiplies the draw distance of each layer of instances that has one.
    float instance_distance REED_FIELD(.min = 0.01, .max = 100);
    /// Leaves out what a view cannot see. Turning it off changes nothing but the speed.
    bool culling REED_FIELD(.initial = true);
    /// It too changes only the speed.
    ReedRasterizer rasterizer;
} ReedRenderSettings;

/// `layer`, with every field that it leaves unset filled from its quality and the defaults. Only
/// such complete settings may be read; a project's and a component's have unset fields.
REED_API ReedRenderSettings reed_render_settings_complete(const ReedRenderSettings *layer);

/// The one count above one that WebGPU promises on every device.
#define REED_MSAA_SAMPLE_COUNT 4

/// Of the targets that meshes are shaded into.
static inline uint32_t reed_render_sample_count(const ReedRenderSettings *settings) {
    bool is_forward = settings->pipeline == REED_PIPELINE_FORWARD;
    return is_forward && settings->antialiasing == REED_ANTIALIASING_MSAA ? REED_MSAA_SAMPLE_COUNT
                                                                          : 1;
}
