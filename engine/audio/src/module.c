#include <reed/audio.h>

REED_MODULE(audio, .dependencies = {"scene"});
