/* Rules that span several options of an input or capture verb. `args` holds only what the caller gave. */
#pragma once

#include "common/base/json.h"

bool check_click(const cJSON *args, struct error *error);
bool check_hover(const cJSON *args, struct error *error);
bool check_drag(const cJSON *args, struct error *error);
bool check_send_keys(const cJSON *args, struct error *error);
bool check_touch(const cJSON *args, struct error *error);
bool check_pen(const cJSON *args, struct error *error);
bool check_screenshot(const cJSON *args, struct error *error);
bool check_record(const cJSON *args, struct error *error);

/* Whether a selector, or a filter that can stand in for one, is present. */
bool check_names_element(const cJSON *args);
