#include "client/mcp/mcp_text.h"

#include "common/base/text.h"

#include <string.h>

static void add_lines(struct buffer *text, const cJSON *lines)
{
    const cJSON *line;
    cJSON_ArrayForEach (line, lines)
        buffer_printf(text, "%s%s\n", json_has(line, "warning") ? "Warning: " : "", line->child->valuestring);
}

static bool notes_tell(const cJSON *lines, const char *outcome)
{
    const cJSON *line;
    cJSON_ArrayForEach (line, lines)
        if (strstr(json_text_or(line, "note", ""), outcome))
            return true;
    return false;
}

static void add_origin(struct buffer *text, const cJSON *picture)
{
    buffer_printf(text, "Pixel %d,%d is the screen point %d,%d", json_int(picture, "imageX"),
                  json_int(picture, "imageY"), json_int(picture, "originX"), json_int(picture, "originY"));
}

/* Without this, a model could not turn what it sees into a point to click. */
static void add_geometry(struct buffer *text, const cJSON *screenshot)
{
    const cJSON *window;
    double scale = json_real(screenshot, "scale");
    buffer_printf(text, "The image is %dx%d at scale %g%s.\n", json_int(screenshot, "width"),
                  json_int(screenshot, "height"), scale, scale < 1 ? ": divide a distance in it by that" : "");
    if (json_has(screenshot, "originX")) {
        add_origin(text, screenshot);
        buffer_add(text, ".\n");
    }
    cJSON_ArrayForEach (window, json_get(screenshot, "windows")) {
        if (!json_has(window, "originX"))
            continue;
        add_origin(text, window);
        buffer_printf(text, " in HWND %lld.\n", (long long)json_integer(window, "hwnd"));
    }
}

static void add_error(struct buffer *text, const cJSON *error)
{
    buffer_printf(text, "%s: %s\n", json_text_or(error, "code", ""), json_text_or(error, "message", ""));
    if (json_has(error, "recoveryHint"))
        buffer_printf(text, "%s\n", json_text(error, "recoveryHint"));
}

void mcp_text_add(struct buffer *text, const struct step *step)
{
    if (json_flag(step->coordination, "interrupted"))
        buffer_add(text, "Interrupted: a person or another owner used the desktop since your last turn.\n");
    size_t start = text->size;
    add_lines(text, step->lines);
    if (step->error)
        add_error(text, step->error);
    else if (output_files_image(step->files))
        add_geometry(text, step->value);
    const char *outcome = json_text(step->error ? step->error : step->value, "outcome");
    if (outcome && (step->error || !notes_tell(step->lines, outcome)))
        buffer_printf(text, "Outcome: %s\n", outcome);
    /* A host may drop a blank text, and a model then takes the call for a failure. */
    if (text_blank(buffer_text(text) + start)) {
        bool has_spaces = text->size > start + 1;
        text->size = start;
        buffer_add(text, has_spaces ? "(only white space)\n" : "(empty)\n");
    }
    text->size--;
    text->data[text->size] = '\0';
}
