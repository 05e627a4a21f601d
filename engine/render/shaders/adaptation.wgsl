// How far automatic exposure has turned the picture up or down. Zeroed, it changes nothing.

struct Adaptation {
    stops: f32,
}
