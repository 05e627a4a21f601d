// Small models whose every pose has a closed form.
#pragma once

#include <program.h>

/// One channel. Those of a clip are neighbours, and a list of them ends with a null `clip`.
typedef struct Keys {
    const char *clip;
    int node;
    const char *path;
    const char *times, *values; ///< Numbers with spaces between them.
    const char *interpolation;  ///< Null is LINEAR.
} Keys;

/// Quaternions: none, and a quarter turn about each axis.
#define STILL "0 0 0 1 "
#define QUARTER_X "0.70710678 0 0 0.70710678 "
#define QUARTER_Y "0 0.70710678 0 0.70710678 "
#define QUARTER_Z "0 0 0.70710678 0.70710678 "

/// Writes a glTF file. `nodes` are written as for json(), and `roots` lists those of the scene. A
/// node may have `'mesh': 0`, a triangle with the morph targets "smile" and "frown".
void write_model(const char *path, const char *nodes, const char *roots, const Keys *keys);

/// The nodes of puppet.gltf. The hips are 1 m above the root, the spine 0.5 m above them, the arm
/// and the hand each 0.5 m further along +X, and the leg 0.5 m below the hips.
enum {
    ROOT,
    HIPS,
    SPINE,
    ARM,
    HAND,
    LEG,
    MARKER,
    FACE
};

/// Writes puppet.gltf, with these clips:
///
///     x, y, z                  The marker goes from 0 to 1 along that axis, in 1, 2 and 4 s.
///     east, west, north, out   It stands at +X, -X, +Y or +Z, for 1 s.
///     instant                  It stands at 7 on +X, for no time.
///     bend                     The spine and the leg turn a quarter about +Z, in 1 s.
///     raise                    The arm is turned a quarter about +Z, and the marker is at +Y.
///     walk, run                The root goes 2 m along +Z in 1 s, bobbing 0.2 m; 3 m in 0.5 s.
///     turn                     It goes to (1, 0, 1) and turns a quarter about +Y, in 1 s.
///     grin                     "smile" goes from 0 to 1, and "frown" from 0 to 0.5, in 1 s.
void write_puppet(void);
