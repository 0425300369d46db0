// Single elements of any C type, to and from text.
#pragma once

#include "support/text.h"

#include <devk/kernel.h>

struct element {
  devk_kind kind; // never DEVK_KIND_POINTER
  size_t size;
};

// The type of a parameter, or of what it points to. What has no size, such as void, is bytes.
struct element element_of(const devk_param *param);
// Returns null, or what is wrong with the text.
const char *parse_element(struct element element, const char *text, void *to);
// Whether the parameter's type can hold the element: a _BitInt is narrower than its bytes.
bool fits_width(const devk_param *param, const void *element);
void store_real(struct element element, double value, void *to);
double load_real(struct element element, const void *from);
void print_element(struct arena *arena, struct text *out, struct element element, const void *from);
// How many elements one vector of the parameter takes up, with its padding; 1 if it has no vectors.
size_t stored_lanes(const devk_param *param);
