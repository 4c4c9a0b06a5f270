/* capabilities: what only a worker can know about this machine. `doctor` judges it. */
#include "service/capture/h264.h"
#include "service/capture/source.h"
#include "service/desktop/session.h"
#include "service/finding/reader.h"
#include "service/worker/handler.h"

enum {
    TRIAL_WIDTH = 640,
    TRIAL_HEIGHT = 480,
    TRIAL_FPS = 15
};

/* `problem` is NULL if it works. */
static const struct capability *capability_of(struct call *call, const char *value, const struct error *problem)
{
    struct capability capability = {value, problem ? arena_copy(&call->arena, problem, sizeof *problem) : NULL};
    return arena_copy(&call->arena, &capability, sizeof capability);
}

bool handle_capabilities(struct call *call, const struct capabilities_args *args, struct capabilities_result *result)
{
    (void)args;
    struct error problem;
    bool interactive = desktop_check_interactive(&problem);
    result->desktop = capability_of(call, interactive ? "interactive" : "unavailable", interactive ? NULL : &problem);

    struct provider *provider = reader_provider(call, NULL);
    bool uia = provider == call->reader->uia;
    result->provider = capability_of(call, uia ? "uia" : "win32", uia ? NULL : &call->reader->uia_error);

    result->capture = capability_of(call, source_mode_name(source_window_mode()), NULL);

    struct h264 *encoder = h264_open(TRIAL_WIDTH, TRIAL_HEIGHT, TRIAL_FPS, NULL, NULL, &problem);
    result->encoder = capability_of(call, encoder ? "h264" : "none", encoder ? NULL : &problem);
    h264_close(encoder);
    return true;
}

static void show_capability(const char *name, const struct capability *capability, struct lines *out)
{
    if (capability->problem)
        lines_data(out, "%s: %s. %s", name, capability->value, capability->problem->message);
    else
        lines_data(out, "%s: %s", name, capability->value);
}

void show_capabilities(const struct capabilities_args *args, const struct capabilities_result *result,
                       struct lines *out)
{
    (void)args;
    show_capability("desktop", result->desktop, out);
    show_capability("provider", result->provider, out);
    show_capability("capture", result->capture, out);
    show_capability("encoder", result->encoder, out);
}
