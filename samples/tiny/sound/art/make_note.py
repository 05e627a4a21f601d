"""Writes assets/note.wav: a wooden bar, struck, that sounds the C above middle C.

blender -b --factory-startup --python-exit-code 1 -P samples/tiny/sound/art/make_note.py
"""

import math
import struct
import wave
from pathlib import Path

RATE, HERTZ = 16000, 523.25

with wave.open(str(Path(__file__).parent.parent / "assets/note.wav"), "wb") as file:
    file.setparams((1, 2, RATE, 0, "NONE", ""))
    for time in (i / RATE for i in range(RATE * 3 // 4)):
        phase = math.tau * HERTZ * time
        tone = math.sin(phase) * math.exp(-9 * time)
        tone += math.sin(4 * phase) * math.exp(-40 * time) / 3
        file.writeframes(struct.pack("<h", round(20000 * tone * min(time * 500, 1))))
