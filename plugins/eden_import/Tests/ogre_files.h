/// Small binary files in Ogre's formats.
#pragma once

#include <reed/base.h>

/// A strip of two triangles from (0, 0, 0) to (2, 3, 0), of the material "Skin". It has packed
/// colours, follows the bone "hand" of arm.skeleton, and has the pose and the clip "smile".
ReedString ogre_mesh(const char *version, bool is_big_endian);

/// "hand" rests at (0, 2, 0) in "root", which rests at (1, 0, 0) and is turned a quarter about Z.
/// The clip "reach" moves the hand by (0, 3, 0) in a tenth of a second.
ReedString ogre_skeleton(void);
