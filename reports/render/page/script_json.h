/* JSON that can stand inside a <script> element. */
#pragma once

#include "common/formats/json.h"

/* Appends `value` on one line. A '<' stands only in strings, where its escape cannot end the element. */
void script_json_add(struct text *out, const json_t *value);
