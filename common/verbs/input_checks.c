#include "common/verbs/input_checks.h"

#include "common/base/text.h"
#include "common/grammar/keys.h"
#include "common/grammar/points.h"

#include <stdlib.h>

static bool refuse(struct error *error, const char *message)
{
    return error_set(error, ERR_INVALID_ARGUMENTS, "%s", message);
}

static bool has_filter(const cJSON *args)
{
    return json_has(args, "root") || json_has(args, "type") || json_has(args, "className");
}

bool check_names_element(const cJSON *args)
{
    return !text_blank(json_text(args, "selector")) || json_has(args, "type") || json_has(args, "className");
}

static bool check_point(const char *text, const char *label, struct error *error)
{
    struct point point;
    if (!text || points_parse(text, &point))
        return true;
    error_set(error, ERR_INVALID_ARGUMENTS, "%s must be a screen point written x,y, not '%s'.", label, text);
    return error_selector(error, text);
}

/* A pointer verb aims at an element or at coordinates. */
static bool check_aim(const cJSON *args, const char *alternatives, struct error *error)
{
    bool by_point = json_has(args, "at") || json_has(args, "path");
    if (!check_point(json_text(args, "at"), "--at", error))
        return false;
    if (by_point && has_filter(args))
        return refuse(error, "--root, --type and --class-name choose an element, so they do not go with coordinates.");
    if (!by_point && !check_names_element(args))
        return error_set(error, ERR_MISSING_SELECTOR, "A selector is required, or %s.", alternatives);
    return true;
}

bool check_click(const cJSON *args, struct error *error)
{
    if (json_has(args, "at") && !text_blank(json_text(args, "selector")))
        return refuse(error, "Give a selector or --at, not both.");
    return check_aim(args, "--at x,y", error);
}

bool check_hover(const cJSON *args, struct error *error)
{
    return check_click(args, error);
}

bool check_drag(const cJSON *args, struct error *error)
{
    const char *from = json_text(args, "from"), *to = json_text(args, "to");
    if (text_blank(from) || text_blank(to))
        return refuse(error, "drag needs both <from> and <to>, each a selector or a screen point x,y.");
    return (!points_intended(from) || check_point(from, "<from>", error)) &&
           (!points_intended(to) || check_point(to, "<to>", error));
}

bool check_send_keys(const cJSON *args, struct error *error)
{
    struct keys keys;
    if (!keys_parse(json_text(args, "keys"), json_flag(args, "verbatim"), &keys, error))
        return false;
    const char *via = json_text(args, "via");
    bool ok = !via || (text_equal(via, "send-input") ? keys_check_real(&keys, json_flag(args, "allowSystemKeys"), error)
                                                     : keys_check_posted(&keys, error));
    keys_free(&keys);
    return ok;
}

bool check_touch(const cJSON *args, struct error *error)
{
    const char *gesture = json_text_or(args, "gesture", "tap");
    bool swipe = text_equal(gesture, "swipe");
    bool zoom = text_equal(gesture, "pinch") || text_equal(gesture, "stretch");
    if (!check_point(json_text(args, "toPoint"), "--to-point", error))
        return false;
    if (!swipe && (json_has(args, "toPoint") || json_has(args, "direction")))
        return refuse(error, "--to-point and --direction apply only to --gesture swipe.");
    if (!zoom && json_has(args, "angle"))
        return refuse(error, "--angle applies only to --gesture pinch and stretch.");
    if (!swipe && !zoom && (json_has(args, "distance") || json_has(args, "durationMs")))
        return refuse(
            error,
            "--distance and --duration-ms apply only to swipe, pinch and stretch. Use --hold-ms to press for longer.");
    if (swipe && !json_has(args, "toPoint") && !json_integer(args, "distance"))
        return refuse(error, "A swipe needs --to-point x,y or --distance.");
    if (zoom && !json_integer(args, "distance"))
        return refuse(error, "A pinch or a stretch needs --distance.");
    if (zoom && json_has(args, "fingers") && json_integer(args, "fingers") != 2)
        return refuse(error, "A pinch or a stretch uses two fingers: leave out --fingers.");
    if (text_equal(gesture, "long-press") && json_has(args, "holdMs") && !json_integer(args, "holdMs"))
        return refuse(error, "A long press needs --hold-ms above 0. Leave it out for 500.");
    return check_aim(args, "--at x,y", error);
}

bool check_pen(const cJSON *args, struct error *error)
{
    const char *path = json_text(args, "path");
    if (path && json_has(args, "at"))
        return refuse(error, "Give --path or --at, not both.");
    if (!path && json_has(args, "durationMs"))
        return refuse(error, "--duration-ms is the time of a stroke, so it needs --path.");
    if (path) {
        size_t count;
        struct point *points = points_parse_path(path, &count);
        if (!points) {
            error_set(error, ERR_INVALID_ARGUMENTS, "--path must be 1 to %d screen points, written \"x,y x,y ...\".",
                      POINTS_MAX_PATH);
            return error_selector(error, path);
        }
        free(points);
    }
    return check_aim(args, "--at x,y, or --path", error);
}

static bool check_picture(const cJSON *args, struct error *error)
{
    int64_t edge = json_integer(args, "maxEdge");
    if (edge && edge < 64)
        return refuse(error, "--max-edge must be at least 64, or 0 for the full size.");
    if (json_has(args, "root") && !check_names_element(args))
        return error_set(error, ERR_MISSING_SELECTOR, "--root needs a selector, --type or --class-name.");
    if (json_has(args, "output") && text_blank(json_text(args, "output")))
        return refuse(error, "--output must name a file.");
    return true;
}

bool check_screenshot(const cJSON *args, struct error *error)
{
    return check_picture(args, error);
}

bool check_record(const cJSON *args, struct error *error)
{
    int64_t edge = json_integer(args, "maxEdge");
    if (json_flag(args, "frames") && json_integer(args, "fps") > 30)
        return refuse(error, "With --frames, --fps must be 30 at most.");
    if (json_flag(args, "frames") && json_has(args, "maxEdge") && (edge < 64 || edge > 4096))
        return refuse(error, "With --frames, --max-edge must be between 64 and 4096.");
    if (json_flag(args, "noClickHighlight") && !json_flag(args, "cursor"))
        return refuse(error, "--no-click-highlight needs --cursor.");
    return check_picture(args, error);
}
