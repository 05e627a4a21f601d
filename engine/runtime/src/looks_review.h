/// What `reed check` asks of cameras, meshes and render settings, and of the values that scenes
/// give shaders.
#pragma once

#include <reed/project.h>
#include <reed/scene_review.h>

void looks_review(ReedWorld *world, ReedSceneReview *review);

/// The same for the project's render settings.
void looks_review_project(const ReedProject *project, ReedProblems *problems);
