#pragma once

#include <reed/merge.h>

extern const ReedFileMerger layer_merger;
