/// For whoever owns a ReedDebugDraw, and takes its drawings to the renderer. None of this may run
/// while another thread draws.
#pragma once

#include <reed/debug_draw.h>
#include <reed/module.h>
#include <reed/render_changes.h>

/// The most lines in one frame.
#define REED_DEBUG_LINE_LIMIT 1048576

REED_API extern const ReedModule reed_module_debug_draw;

/// With no drawings. Release it with reed_debug_destroy.
REED_API ReedDebugDraw *reed_debug_create(void);
REED_API void reed_debug_destroy(ReedDebugDraw *debug);

/// It starts on. While it is off, as for a game that nobody will see, drawing does nothing.
REED_API void reed_debug_set_recording(ReedDebugDraw *debug, bool is_recording);

/// Lets time pass, and drops the drawings that have none left.
REED_API void reed_debug_advance(ReedDebugDraw *debug, float seconds);

/// As lines.wgsl reads it.
typedef struct ReedDebugLine {
    ReedVec3 from;
    float width; ///< In pixels, and negative when it is on top.
    ReedVec3 to;
    uint32_t color; ///< As reed_color_encode gives it.
} ReedDebugLine;

typedef struct ReedDebugLabel {
    ReedVec3 position;
    const char *text; ///< Valid until its ReedDebugDraw changes.
    ReedColor color;
    float size;
} ReedDebugLabel;

/// Zeroed, it is empty and ready. Its owner empties and frees the two arrays.
typedef struct ReedDebugOutput {
    REED_ARRAY(ReedDebugLine) lines;
    REED_ARRAY(ReedDebugLabel) labels;
} ReedDebugOutput;

/// Appends the drawings as `camera` sees them. Lines past REED_DEBUG_LINE_LIMIT are left out.
REED_API void reed_debug_trace(const ReedDebugDraw *debug, const ReedRenderCamera *camera,
                               ReedDebugOutput *output);

/// Has the renderer draw a copy of these lines from now on, in place of the last that it was sent.
REED_API void reed_debug_send(const ReedDebugOutput *output, ReedRenderChanges *changes);
