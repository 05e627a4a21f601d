/// Users' shaders: `*.wgsl` files that declare parameters, and define functions that the renderer
/// calls. Loading one reads its declarations; only the GPU's compiler can find every error.
#pragma once

#include <reed/asset_type.h>

#define REED_SHADER_VALUE_LIMIT 32
#define REED_SHADER_TEXTURE_LIMIT 4
#define REED_SHADER_FILE_LIMIT 32

/// Stands before every name that a shader declares, so that none can clash with the engine's.
#define REED_SHADER_PREFIX "user__"

/// A number, a boolean, a vector or a colour.
REED_STRUCT(.is_numbers = true)
typedef struct ReedShaderValue {
    /// How many of the four it has.
    uint32_t count REED_FIELD(.initial = 1, .min = 1, .max = 4);
    float x;
    float y;
    float z;
    float w;
    /// One if it was given as a boolean, and so is given back as one.
    uint32_t is_boolean REED_FIELD(.max = 1);
} ReedShaderValue;

_Static_assert(sizeof(ReedShaderValue) == sizeof(ReedNumbers), "they must be laid out alike");

/// A value for one of a shader's parameters.
REED_STRUCT()
typedef struct ReedShaderArgument {
    ReedName name;
    ReedShaderValue value;
} ReedShaderArgument;

/// An image for one of a shader's textures.
REED_STRUCT()
typedef struct ReedShaderImage {
    ReedName name;
    ReedName image REED_FIELD(.asset = "texture");
} ReedShaderImage;

typedef enum ReedShaderType {
    REED_SHADER_BOOL,
    REED_SHADER_INTEGER,
    REED_SHADER_FLOAT,
    REED_SHADER_VEC2,
    REED_SHADER_VEC3,
    REED_SHADER_VEC4,
    REED_SHADER_TEXTURE,
} ReedShaderType;

typedef struct ReedShaderParameter {
    ReedName name, doc;
    ReedShaderType type;
    bool is_color; ///< For a texture, that its image is sRGB.
    bool has_range;
    uint16_t unused; ///< Leaves no padding, so that equal shaders are equal bytes.
    float min, max;
    ReedVec4 initial;
} ReedShaderParameter;

/// What a shader defines and uses.
enum {
    REED_SHADER_VERTEX = 1 << 0, ///< These three are functions of those names.
    REED_SHADER_SURFACE = 1 << 1,
    REED_SHADER_EFFECT = 1 << 2,
    REED_SHADER_LOBES = 1 << 3,        ///< It names a field of Surface that the G-buffer lacks.
    REED_SHADER_TRANSMISSION = 1 << 4, ///< It names that one.
    REED_SHADER_NEEDS_PIXELS = 1 << 5, ///< It calls what only a fragment shader can.
    REED_SHADER_MOVES = 1 << 6,        ///< Its vertex function assigns to a position.
    REED_SHADER_HAS_REACH = 1 << 7,
    REED_SHADER_DISCARDS = 1 << 8,
    REED_SHADER_GLOWS = 1 << 9, ///< It names `emissive`.
};

typedef struct ReedShaderFile {
    ReedName path;
    uint32_t first_line; ///< In `source`, from one.
} ReedShaderFile;

/// It holds no pointers, so it can be copied and kept.
typedef struct ReedShaderData {
    /// Its file and those that it includes, line for line, less the parameters. Equal shaders have
    /// equal ones.
    ReedName source;
    uint32_t line_count;
    uint32_t traits;
    float reach; ///< The most metres by which it moves a vertex.

    ReedShaderParameter values[REED_SHADER_VALUE_LIMIT], textures[REED_SHADER_TEXTURE_LIMIT];
    ReedShaderFile files[REED_SHADER_FILE_LIMIT]; ///< Its own comes first.
    uint32_t value_count, texture_count, file_count;
    uint32_t function_lines[3]; ///< In `source`, of the functions of the first three traits.
} ReedShaderData;

/// Its data is a ReedShaderData.
REED_API extern const ReedAssetType reed_shader_asset_type;

/// Reads a shader from text. It may include files only if there is a `project`.
REED_API bool reed_shader_parse(const ReedProject *project, const char *path, ReedString text,
                                ReedShaderData *shader, ReedError *error);

/// Appends the shader's WGSL, which must start the module for reed_shader_explain to work. Its
/// textures are declared in `group`, from `first_binding` on. It defines `fn load_parameters()`, to
/// be called before its functions, and needs `fn parameter_value(index: u32, key: u32) -> vec4f`.
///
/// Its values and textures will be those of `supplied`: itself, or a later version that it stands
/// in for. A value which that lacks has its default, and a texture takes a binding that is spare.
REED_API void reed_shader_write(const ReedShaderData *shader, const ReedShaderData *supplied,
                                uint32_t group, uint32_t first_binding, ReedText *wgsl);

/// Whether the values and textures that are laid out for one suit the other.
REED_API bool reed_shader_same_parameters(const ReedShaderData *a, const ReedShaderData *b);

/// Turns a compiler's error in such a module into one that has the user's file, place and names.
REED_API void reed_shader_explain(const ReedShaderData *shader, ReedError *error);

/// The `key` of a parameter of this name, in any letter case and in any shader. Never zero.
REED_API uint32_t reed_shader_key(ReedString name);

/// One number fills every part of a vector, and three have a fourth of one.
REED_API ReedVec4 reed_shader_value_spread(ReedShaderValue value);

/// How many numbers a parameter that is no texture has.
static inline uint32_t reed_shader_part_count(const ReedShaderParameter *parameter) {
    return parameter->type > REED_SHADER_FLOAT ? 1 + parameter->type - REED_SHADER_FLOAT : 1;
}

/// The value of each parameter: that in a list of ReedShaderArgument, or else its default.
REED_API void reed_shader_fill(const ReedShaderData *shader, ReedList arguments,
                               ReedVec4 values[REED_SHADER_VALUE_LIMIT]);

/// The path that a list of ReedShaderImage has for one of the shader's textures, or the empty one.
REED_API ReedName reed_shader_image(const ReedShaderData *shader, ReedList images, uint32_t index);

/// Whether the shader has a parameter that takes this value; with a null one, such a texture.
REED_API bool reed_shader_accepts(const ReedShaderData *shader, ReedName name,
                                  const ReedShaderValue *value, ReedError *error);
