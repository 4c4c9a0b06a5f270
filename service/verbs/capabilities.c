/* What only a worker can know about this machine. `doctor` judges it. */
#include "service/capture/h264.h"
#include "service/capture/source.h"
#include "service/desktop/session.h"
#include "service/finding/reader.h"
#include "service/worker/handlers.h"

enum {
    TRIAL_WIDTH = 640,
    TRIAL_HEIGHT = 480,
    TRIAL_FPS = 15
};

/* `problem` is NULL if it works. */
static void tell(struct call *call, const char *name, const char *value, const struct error *problem)
{
    cJSON *entry = json_set(call->result, name, cJSON_CreateObject());
    json_set_text(entry, "value", value);
    if (problem)
        json_set(entry, "problem", error_to_json(problem));
    call_print(call, "%s: %s%s%s", name, value, problem ? ". " : "", problem ? problem->message : "");
}

bool handle_capabilities(struct call *call)
{
    struct error problem;
    bool interactive = desktop_check_interactive(&problem);
    tell(call, "desktop", interactive ? "interactive" : "unavailable", interactive ? NULL : &problem);

    bool uia = reader_provider(call, NULL) == call->reader->uia;
    tell(call, "provider", uia ? "uia" : "win32", uia ? NULL : &call->reader->uia_error);

    tell(call, "capture", source_mode_name(source_window_mode()), NULL);

    struct h264 *encoder = h264_open(TRIAL_WIDTH, TRIAL_HEIGHT, TRIAL_FPS, NULL, NULL, &problem);
    tell(call, "encoder", encoder ? "h264" : "none", encoder ? NULL : &problem);
    if (encoder)
        h264_close(encoder);
    return true;
}
