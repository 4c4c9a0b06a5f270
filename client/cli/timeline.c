/* `broker timeline`: the journal as an SVG, with a lane for each owner. */
#include "client/cli/present.h"
#include "client/cli/program.h"
#include "client/output/operator_text.h"
#include "client/output/std_streams.h"
#include "client/transport/step_run.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 1000,
    LABEL_WIDTH = 150,
    RIGHT_MARGIN = 30,
    TOP = 64,
    LANE = 40,
    BAR = 22,
    AXIS = 34,
    LETTER_WIDTH = 7
};

struct chart {
    struct buffer svg;
    const cJSON **lanes; /* each owner's first entry */
    size_t lane_count, capacity;
    int64_t begin, end;
};

static void add_escaped(struct buffer *svg, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"", *text))
            buffer_printf(svg, "&#%d;", *text);
        else if ((unsigned char)*text >= ' ')
            buffer_append(svg, text, 1);
    }
}

static size_t lane_of(const struct chart *chart, const cJSON *entry)
{
    size_t lane = 0;
    while (lane < chart->lane_count && json_integer(chart->lanes[lane], "owner") != json_integer(entry, "owner"))
        lane++;
    return lane;
}

static bool is_drawn(const cJSON *entry)
{
    return json_has(entry, "owner") && !text_equal(json_text(entry, "mode"), verb_mode_name(MODE_NONE));
}

static int compare_owners(const void *a, const void *b)
{
    return json_int(*(const cJSON *const *)a, "owner") - json_int(*(const cJSON *const *)b, "owner");
}

static void measure(struct chart *chart, const cJSON *entries)
{
    const cJSON *entry;
    cJSON_ArrayForEach (entry, entries) {
        if (!is_drawn(entry))
            continue;
        int64_t end = json_integer(entry, "timeMs");
        int64_t begin = end - json_integer(entry, "durationMs") - json_integer(entry, "waitedMs");
        chart->begin = chart->lane_count && chart->begin < begin ? chart->begin : begin;
        chart->end = chart->end > end ? chart->end : end;
        if (lane_of(chart, entry) == chart->lane_count) {
            chart->lanes =
                (const cJSON **)memory_grow((void *)chart->lanes, chart->lane_count, &chart->capacity, sizeof(cJSON *));
            chart->lanes[chart->lane_count++] = entry;
        }
    }
    if (chart->lane_count)
        qsort((void *)chart->lanes, chart->lane_count, sizeof(cJSON *), compare_owners);
    else
        chart->begin = chart->end = clock_wall();
    chart->end = max(chart->end, chart->begin + 10);
}

static double x_of(const struct chart *chart, int64_t time)
{
    return LABEL_WIDTH +
           (double)(time - chart->begin) * (WIDTH - LABEL_WIDTH - RIGHT_MARGIN) / (double)(chart->end - chart->begin);
}

static void draw_bar(struct chart *chart, const cJSON *entry, const char *kind, int64_t end, int64_t length)
{
    char span[SPAN_TEXT_SIZE];
    const char *verb = json_text_or(entry, "verb", "turn");
    bool waiting = text_equal(kind, "waiting") || text_equal(kind, "person");
    int height = waiting ? BAR / 3 : BAR;
    double x = x_of(chart, end - length), width = max(x_of(chart, end) - x, 2);
    size_t middle = TOP + lane_of(chart, entry) * LANE + LANE / 2;
    buffer_printf(&chart->svg, "<rect class=\"%s\" x=\"%.1f\" y=\"%zu\" width=\"%.1f\" height=\"%d\"><title>", kind, x,
                  middle - (size_t)height / 2, width, height);
    add_escaped(&chart->svg, verb);
    buffer_printf(&chart->svg, ": %s, %s</title></rect>\n", kind, format_span(length, span));
    if (!waiting && json_has(entry, "verb") && width > (double)(strlen(verb) * LETTER_WIDTH)) {
        buffer_printf(&chart->svg, "<text x=\"%.1f\" y=\"%zu\" style=\"fill:#fff;font-size:11px\">", x + 3, middle + 4);
        add_escaped(&chart->svg, verb);
        buffer_add(&chart->svg, "</text>\n");
    }
}

/* Turns go first: whatever of a turn its commands do not cover is its grace. */
static void draw_bars(struct chart *chart, const cJSON *entries, bool turns)
{
    const cJSON *entry;
    cJSON_ArrayForEach (entry, entries) {
        int64_t end = json_integer(entry, "timeMs"), length = json_integer(entry, "durationMs");
        if (!is_drawn(entry) || turns == json_has(entry, "verb"))
            continue;
        if (json_integer(entry, "waitedMs"))
            draw_bar(chart, entry, "waiting", end - length, json_integer(entry, "waitedMs"));
        if (json_integer(entry, "personMs"))
            draw_bar(chart, entry, "person", end - length, json_integer(entry, "personMs"));
        const char *running = json_has(entry, "turn") ? "running" : "reading";
        draw_bar(chart, entry, turns ? "grace" : (json_has(entry, "error") ? "failed" : running), end, length);
    }
}

static void draw_frame(struct chart *chart, size_t height)
{
    static const char *const kinds[] = {"waiting", "person", "running", "grace", "reading", "failed"};
    char began[CLOCK_TEXT_SIZE], span[SPAN_TEXT_SIZE];
    struct buffer *svg = &chart->svg;
    clock_format(chart->begin, began);
    buffer_printf(svg,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%zu\" viewBox=\"0 0 %d %zu\">\n"
                  "<style>text{font:13px sans-serif;fill:#222}.waiting{fill:#e69f00}.running{fill:#0b5cad}"
                  ".grace{fill:#bcd9f2}.reading{fill:#009e73}.failed{fill:#c0392b}"
                  ".person{fill:#8e44ad}line{stroke:#ddd}</style>\n"
                  "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
                  "<text x=\"16\" y=\"32\" style=\"font-weight:bold\">%s %s</text>\n",
                  WIDTH, height, WIDTH, height, chart->lane_count ? "Turns from" : "No commands up to", began);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        buffer_printf(
            svg,
            "<rect class=\"%s\" x=\"%zu\" y=\"21\" width=\"13\" height=\"13\"/><text x=\"%zu\" y=\"32\">%s</text>\n",
            kinds[i], 438 + i * 92, 457 + i * 92, kinds[i]);

    int64_t step = 1;
    for (int i = 0; step * 10 < chart->end - chart->begin; i++)
        step = i % 3 == 1 ? step * 5 / 2 : step * 2;
    for (int64_t time = 0; time <= chart->end - chart->begin; time += step) {
        double x = x_of(chart, chart->begin + time);
        buffer_printf(svg,
                      "<line x1=\"%.1f\" x2=\"%.1f\" y1=\"%d\" y2=\"%zu\"/><text x=\"%.1f\" y=\"%zu\" "
                      "text-anchor=\"middle\">%s</text>\n",
                      x, x, TOP, height - AXIS, x, height - AXIS + 20, format_span(time, span));
    }
    for (size_t lane = 0; lane < chart->lane_count; lane++) {
        buffer_printf(svg, "<text x=\"16\" y=\"%zu\">owner %d (", TOP + lane * LANE + LANE / 2 + 4,
                      json_int(chart->lanes[lane], "owner"));
        add_escaped(svg, json_text_or(chart->lanes[lane], "ownerKind", ""));
        buffer_add(svg, ")</text>\n");
    }
}

int broker_timeline_main(const struct command *command, HANDLE interrupt)
{
    const struct broker_timeline_args *args = (const struct broker_timeline_args *)command->options;
    const char *path = args->output;
    struct link link = {0};
    struct error error;
    struct step log = {.verb = &broker_log_verb, .args = cJSON_CreateObject(), .output = "json", .cancel = interrupt};
    json_set_integer(log.args, "last", args->last);
    if (step_prepare(&log, NULL))
        step_run(&log, &link);
    link_close(&link);
    if (log.error) {
        present_error(log.error, command->json, NULL);
        return log.exit_code;
    }

    const cJSON *entries = json_get(log.value, "entries");
    struct chart chart = {0};
    measure(&chart, entries);
    draw_frame(&chart, TOP + chart.lane_count * LANE + AXIS);
    draw_bars(&chart, entries, true);
    draw_bars(&chart, entries, false);
    buffer_add(&chart.svg, "</svg>\n");
    bool written = output_file_write(path, chart.svg.data, chart.svg.size, &error);

    cJSON *result =
        shape_to_json(&broker_timeline_result_shape, &(struct broker_timeline_result){path, (int)chart.lane_count});
    if (written && command->json)
        output_json(OUTPUT_DATA, result, JSON_INDENTED);
    else if (written && !args->common.quiet)
        output_line(OUTPUT_DATA, COLOUR_NONE, "Drew %zu owners to %s", chart.lane_count, path);
    cJSON_Delete(result);
    buffer_free(&chart.svg);
    free((void *)chart.lanes);
    step_free(&log);
    if (!written)
        return program_fail(command, &error);
    return 0;
}
