// What each quality chooses. Other settings have one default, their field's `.initial`.
#include <reed/render_settings.h>

#define PRESET(field, lowest, low, medium, high, highest) \
    settings->field = (__typeof__(settings->field)[]){lowest, low, medium, high, highest}[quality]

static void apply_preset(ReedRenderSettings *settings, ReedQuality quality) {
    const ReedAntialiasing none = REED_ANTIALIASING_NONE;
    const ReedAntialiasing fxaa = REED_ANTIALIASING_FXAA;
    const ReedAntialiasing taa = REED_ANTIALIASING_TEMPORAL;
    const ReedShadowFilter hard = REED_SHADOW_FILTER_HARD;
    const ReedShadowFilter smooth = REED_SHADOW_FILTER_SMOOTH;
    const ReedShadowFilter soft = REED_SHADOW_FILTER_SOFT;
    const ReedAmbientOcclusion off = REED_AMBIENT_OCCLUSION_OFF;
    const ReedAmbientOcclusion half = REED_AMBIENT_OCCLUSION_HALF;
    const ReedAmbientOcclusion full = REED_AMBIENT_OCCLUSION_FULL;

    // clang-format off
    //                          lowest  low     medium  high    highest
    PRESET(antialiasing,        none,   fxaa,   taa,    taa,    taa);
    PRESET(bloom,               false,  true,   true,   true,   true);

    PRESET(sun_shadows,         false,  true,   true,   true,   true);
    PRESET(shadow_distance,     30,     50,     100,    150,    250);
    PRESET(shadow_size,         512,    1024,   1536,   2048,   4096);
    PRESET(shadow_filter,       hard,   smooth, smooth, soft,   soft);
    PRESET(lamp_shadows,        0,      4,      8,      16,     25);
    PRESET(lamp_shadow_size,    128,    256,    384,    512,    768);
    PRESET(lamp_shadow_budget,  6,      6,      12,     12,     48);

    PRESET(ambient_occlusion,   off,    off,    half,   half,   full);
    PRESET(reflection_size,     32,     64,     128,    256,    256);
    PRESET(probe_budget,        1,      2,      3,      3,      12);

    PRESET(anisotropy,          1,      2,      4,      4,      16);
    PRESET(lod_error,           4,      2,      1.5f,   1,      0.5f);
    PRESET(instance_distance,   0.5f,   0.75f,  1,      1,      1);
    // clang-format on
}

ReedRenderSettings reed_render_settings_complete(const ReedRenderSettings *layer) {
    const ReedType *type = REED_TYPE(ReedRenderSettings);
    ReedRenderSettings settings;
    reed_type_initialize_base(type, &settings);

    // The first time is to learn the quality.
    reed_type_lay_over(type, &settings, layer);
    apply_preset(&settings, settings.quality);
    reed_type_lay_over(type, &settings, layer);

    if (settings.antialiasing == REED_ANTIALIASING_MSAA &&
        reed_render_sample_count(&settings) == 1) {
        settings.antialiasing = REED_ANTIALIASING_FXAA;
    }
    return settings;
}
