// The depth pyramid: the farthest depth in each square of 2, 4, 8, 16 and 32 pixels. Its levels lie
// one after another in a buffer, each padded to whole tiles of the largest square.

const PYRAMID_LEVELS = 5u;
const PYRAMID_TILE = 32u;

fn pyramid_index(picture_size: vec2u, level: u32, square: vec2u) -> u32 {
    let padded = (picture_size + PYRAMID_TILE - 1u) / PYRAMID_TILE * PYRAMID_TILE;
    let pixel_count = padded.x * padded.y;
    let before = (pixel_count - (pixel_count >> (2u * level))) / 3u;
    return before + square.y * (padded.x >> (level + 1u)) + square.x;
}
