/// MP3 files that do not state their length. libsndfile reckons it from the file's size and the
/// first block's bit rate, and stops there, which can lose most of a sound whose rate varies. These
/// are opened as if they were larger, so that decoding finds the true end.
#pragma once

#include <sndfile.h>

#include <stdio.h>

/// `path` is an MP3 file. Null if it states its length. Otherwise `info` is filled in, with more
/// frames than there are, and the caller closes `bytes` after the result.
SNDFILE *bare_mp3_open(const char *path, SF_INFO *info, FILE **bytes);
