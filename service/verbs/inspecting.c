/* inspect. */
#include "service/views/tree_report.h"
#include "service/views/tree_text.h"
#include "service/worker/handler.h"

bool handle_inspect(struct call *call, const struct inspect_args *args, struct inspect_result *result)
{
    struct view_options options = view_usual_options(args->interactive);
    options.selector = args->common.selector;
    options.filters = call->filters;
    options.max_elements = args->max_elements;
    options.ancestors = args->ancestors;
    options.hide_disabled = args->hide_disabled;
    options.hide_offscreen = args->hide_offscreen;
    options.brief = args->brief;
    options.all_windows = !call->target.is_explicit;
    if (args->diff && !args->given.brief && !inspect_asks_for_tree(args))
        options.brief = tree_report_goes_on_brief(call);
    if (args->given.depth)
        options.depth = args->depth;

    *result = (struct inspect_result){options.depth, args->interactive, args->hide_disabled, args->hide_offscreen};
    result->tree = tree_report_read(call, &options, args->diff);
    return result->tree != NULL;
}

void show_inspect(const struct inspect_args *args, const struct inspect_result *result, struct lines *out)
{
    (void)args;
    tree_text_show(result->tree, out);
}
