// Folded 128-bit multiplication, in two independent lanes over long inputs.
#include <reed/hash.h>

/// The fractional bits of the square roots of 2, 3, 5 and 7.
static const uint64_t salts[4] = {0x6a09e667f3bcc909u, 0xbb67ae8584caa73bu, 0x3c6ef372fe94f82bu,
                                  0xa54ff53a5f1d36f1u};

static uint64_t load(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

/// The last term keeps both inputs in the result even when one of them is zero.
static uint64_t fold(uint64_t a, uint64_t b) {
    __uint128_t product = (__uint128_t)a * b;
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) + (a ^ (b << 32 | b >> 32));
}

static uint64_t absorb(uint64_t state, const uint8_t *bytes, uint64_t salt) {
    return fold(load(bytes, 8) ^ salt, load(bytes + 8, 8) ^ state);
}

uint64_t reed_hash_bytes(const void *data, size_t size, uint64_t seed) {
    const uint8_t *bytes = data;
    uint64_t state = reed_hash_integer(seed ^ salts[0]) + size * salts[3];

    if (size > 32) {
        uint64_t other = state;
        for (; size > 32; bytes += 32, size -= 32) {
            state = absorb(state, bytes, salts[1]);
            other = absorb(other, bytes + 16, salts[2]);
        }
        state ^= reed_hash_integer(other);
    }
    if (size > 16) {
        state = absorb(state, bytes, salts[1]);
        bytes += 16;
        size -= 16;
    }

    // Two overlapping loads cover any remainder without a loop.
    uint64_t first = 0;
    uint64_t last = 0;
    if (size >= 8) {
        first = load(bytes, 8);
        last = load(bytes + size - 8, 8);
    } else if (size >= 4) {
        first = load(bytes, 4) << 32 | load(bytes + size - 4, 4);
    } else if (size > 0) {
        first = (uint64_t)bytes[0] << 16 | (uint64_t)bytes[size / 2] << 8 | bytes[size - 1];
    }
    return reed_hash_integer(fold(first ^ salts[2], last ^ state));
}
