#!/usr/bin/env bash
# gallery.sh [NAME...] takes the pictures of docs/samples.md again. It needs ImageMagick, and `reed`
# on the PATH.
set -euo pipefail
cd "$(dirname "$0")"

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

declare -A ticks=([coroutines]=415 [joints]=98 [particles]=255 [prefabs]=330 [sound]=112 [tweens]=75)

# click TICK X Y
click() {
    printf '%s\n' "$1 mouse move $2 $3" "$1 mouse down left" "$(($1 + 1)) mouse up left"
}

input() {
    case $1 in
    character) printf '%s\n' "1 key down S" "10 key up S" "40 key down Space" ;;
    grass) for i in {0..40}; do click $((i + 1)) $((110 + 10 * i)) $((145 + (i - 20) ** 3 / 90 - 3 * (i - 20))); done ;;
    picking) for i in {0..3}; do click $((2 * i + 1)) 440 $((215 - 27 * i)); done ;;
    saved-games) for i in {0..19}; do click $((2 * i + 1)) $((175 + i * 53 % 290)) $((95 + i * 37 % 150)); done ;;
    esac
}

(($#)) || set -- */
for name in "${@%/}"; do
    input "$name" >"$scratch/input.txt"
    reed play "$name" --headless --ticks "${ticks[$name]:-60}" --input "$scratch/input.txt" \
        --size 640x360 --screenshot "$scratch/picture.png"
    convert "$scratch/picture.png" -resize 480x270 -strip -sampling-factor 1x1 \
        -define jpeg:extent=15KB "../../docs/images/tiny/$name.jpg"
done
