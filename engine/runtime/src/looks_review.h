/// What `reed check` asks of cameras, and of the values that scenes give shaders.
#pragma once

#include <reed/scene_review.h>

void looks_review(ReedWorld *world, ReedSceneReview *review);
