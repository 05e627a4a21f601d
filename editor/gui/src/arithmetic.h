/// The sums that people type into number fields.
#pragma once

#include <reed/base.h>

/// Reads numbers joined by + - * / and brackets, with a point or a comma for decimals. False,
/// leaving `value` alone, unless all of `text` is such a sum and its value is finite.
bool arithmetic_evaluate(const char *text, double *value);
