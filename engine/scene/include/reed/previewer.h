/// Lets a component run in the editor, whose world does not tick. The viewport plays it while its
/// entity or an ancestor is selected, and under View > Preview Everything.
///
///     static bool spin(ReedWorld *world, ReedEntity entity, float seconds) { ... return true; }
///
///     static const ReedPreviewer previewer = {REED_TYPE(Spinner), spin};
///     reed_host_provide(host, REED_PREVIEWER_SERVICE, &previewer);
#pragma once

#include <reed/world.h>

#define REED_PREVIEWER_SERVICE "previewer"

/// Both functions run on the main thread, for an entity that has the component.
typedef struct ReedPreviewer {
    const ReedType *type;

    /// Lets time pass for a component that is enabled on an active entity, and returns whether it
    /// is to go on moving. It may change that entity's components, and no other entity. None of
    /// this reaches the document, whose values come back after an edit and when the preview ends.
    bool (*advance)(ReedWorld *world, ReedEntity entity, float seconds);

    /// Optional. As the preview ends, resets what files do not store.
    void (*stop)(ReedWorld *world, ReedEntity entity);
} ReedPreviewer;
