/* The texts that a cache cannot serve, and a document's style. */
#pragma once

#include "service/elements/element.h"

bool uia_read_text(struct element *element, enum element_text which, char **text, struct error *error);
bool uia_read_text_style(struct element *element, cJSON *properties, struct error *error);
