// Draws the editor's triangles. Colours are blended as sRGB values, as widgets are designed to be.

struct Screen {
    size: vec2f,  // In pixels.
    white: vec2f, // The place in the atlas that plain shapes sample.
    scale: f32,
}

@group(0) @binding(0) var<uniform> screen: Screen;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var smoothing: sampler;

// Whether the window encodes what it is given.
override IS_SRGB: bool = false;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn place(@location(0) point: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Corner {
    // At a scale such as 1.5, glyphs would fall between rows of pixels and blur.
    var pixel = point * screen.scale;
    if any(uv != screen.white) {
        pixel.y = floor(pixel.y + 0.49);
    }

    let clip = pixel / screen.size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    return Corner(vec4f(clip, 0.0, 1.0), uv, color);
}

fn decode(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    var color = corner.color * textureSampleLevel(image, smoothing, corner.uv, 0.0);
    if IS_SRGB {
        color = vec4f(decode(color.rgb), color.a);
    }
    return vec4f(color.rgb * color.a, color.a);
}
