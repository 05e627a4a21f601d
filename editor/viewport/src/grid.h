/// A grid without end, whose lines come and go with the distance, drawn over the finished picture.
#pragma once

#include <reed/render_pass.h>
#include <reed/viewpoint.h>

typedef struct Grid Grid;

/// Its state is a Grid.
extern const ReedRenderPass grid_pass;

/// A null `view` hides it. `scale` is the width of its lines in pixels.
void grid_set(Grid *grid, const ReedViewpoint *view, float scale);
