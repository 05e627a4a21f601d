/// The images that elements show, from loading them to the GPU's forgetting them.
#pragma once

#include "drawing.h"
#include "loader.h"

typedef struct Image {
    ReedName path; ///< Empty while the slot is free.
    ReedAsset asset;
    const ReedTextureData *texture; ///< Null while it loads, and if it fails.
    uint64_t uploaded_key;          ///< Of the texture that the GPU has in its slot, or zero.
    bool is_loading, is_wanted;
} Image;

/// Zeroed but for `loader`, it is ready.
typedef struct Images {
    Loader *loader;
    REED_ARRAY(Image) slots;
    ReedMap by_path; ///< Slots, from one.
    uint32_t loading_count;
    bool has_started; ///< Any load, since this was last cleared.

    ReedRenderChanges *frame; ///< The list that is being painted for.
    bool is_uploading;        ///< Any that was shown, since this was last cleared.

    // For the next hand-over.
    REED_ARRAY(ImageChange) changes;
} Images;

/// Between these two, every image that is in use is wanted. The others are then let go, if they
/// take much memory.
void images_begin_wanting(Images *images);
void images_end_wanting(Images *images);

/// Starts loading it unless it has already. The empty path is passed over.
void images_want(Images *images, ReedName path);

/// Its size in pixels, once it has waited for the load; zero if that fails.
ReedVec2 images_size(Images *images, ReedName path);

/// Takes in finished loads. True if there were any.
bool images_update(Images *images);

/// Follows those that have been reloaded. True if there were any.
bool images_reload(Images *images);

/// The slot that the GPU will have it in, from one; zero until it has been loaded and uploaded.
uint32_t images_show(Images *images, ReedName path, ReedVec2 *size);

void images_free(Images *images);
