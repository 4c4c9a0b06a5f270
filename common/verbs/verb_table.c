/* One row for each verb of common/verbs/list.h. CONTRIBUTING.md says what else a new verb needs. */
#include "common/base/json.h"
#include "common/base/text.h"
#include "common/verbs/input_checks.h"
#include "common/verbs/verb.h"

#include <limits.h>

/* clang-format off */
#define SELECTOR {"selector", OPTION_TEXT, .traits = OPTION_POSITIONAL, .help = "Slug, AutomationId, name or label"}
#define AT {"at", OPTION_TEXT, .help = "Screen point x,y in place of a selector"}
#define STDIN {"stdin", OPTION_FLAG, .traits = OPTION_READS_STDIN | OPTION_LOCAL | OPTION_NO_MCP, \
               .help = "Read the text from standard input"}
#define BACKGROUND {"background", OPTION_FLAG, .help = "Leave the foreground and the focus alone"}
#define RAW {"raw", OPTION_FLAG, .traits = OPTION_NO_MCP, .help = "Also the elements outside the control view"}
#define NEEDED (OPTION_POSITIONAL | OPTION_REQUIRED)
#define ON_ELEMENT (VERB_APP | VERB_SELECTOR | VERB_FILTERS)
#define MUTATION (VERB_MUTATES | VERB_NEVER_REPEATED)
#define ON_POINT (VERB_APP | VERB_FILTERS | MUTATION)
#define FOR_OPERATORS (VERB_OPERATOR | VERB_NO_MCP)
/* clang-format on */

static bool check_scroll(const cJSON *args, struct error *error)
{
    int ways = json_has(args, "direction") + json_has(args, "to") + json_has(args, "wheel") +
               json_has(args, "wheelHorizontal");
    return ways == 1 || error_set(error, ERR_INVALID_ARGUMENTS,
                                  "Specify exactly one of --direction, --to, --wheel or --wheel-horizontal.");
}

static bool check_inspect(const cJSON *args, struct error *error)
{
    return !(json_flag(args, "diff") && json_flag(args, "ancestors")) ||
           error_set(error, ERR_INVALID_ARGUMENTS, "--diff compares trees; it cannot be used with --ancestors.");
}

static bool check_act(const cJSON *args, struct error *error)
{
    return text_equal(json_text(args, "operation"), "set-value") == json_has(args, "value") ||
           error_set(error, ERR_INVALID_ARGUMENTS, "Give either 'set-value TEXT' or 'click' after the token.");
}

/* clang-format off */
const struct verb list_windows_verb = {
    .name = "list-windows", .mode = MODE_OBSERVE, .array_name = "windows",
    .help = "List the visible top-level windows",
    .example = "list-windows -a notepad",
    .options = {
        {"app", OPTION_TEXT, .alias = 'a', .help = "Only this process name, executable path, window title or PID"},
        {"show-hidden", OPTION_FLAG, .help = "Include untitled windows that have no size"}}};

const struct verb status_verb = {
    .name = "status", .mode = MODE_OBSERVE, .traits = VERB_APP | VERB_NO_MCP,
    .help = "Show which process and window a target resolves to",
    .example = "status -a notepad"};

const struct verb inspect_verb = {
    .name = "inspect", .mode = MODE_OBSERVE, .traits = VERB_APP | VERB_FILTERS | VERB_ROOT_ALONE,
    .check = check_inspect,
    .help = "Show a window's element tree, with a selector for each element",
    .example = "inspect -a notepad --interactive --owner agent-1",
    .options = {
        SELECTOR,
        {"depth", OPTION_INTEGER, .alias = 'd', .max = INT_MAX, .help = "Levels to show (4, or 8 with --interactive)"},
        {"ancestors", OPTION_FLAG, .traits = OPTION_NO_MCP, .help = "Show the path down to the element instead"},
        {"interactive", OPTION_FLAG, .alias = 'i', .help = "Only elements that can be acted on"},
        {"hide-disabled", OPTION_FLAG, .traits = OPTION_NO_MCP, .help = "Leave out disabled elements"},
        {"hide-offscreen", OPTION_FLAG, .help = "Leave out offscreen elements"},
        {"max-elements", OPTION_INTEGER, .min = 1, .max = 200000, .fallback = "20000",
         .help = "Stop after this many elements"},
        RAW,
        {"diff", OPTION_FLAG, .help = "Only what changed since this owner last inspected the window"}}};

const struct verb search_verb = {
    .name = "search", .alias = "find", .mode = MODE_OBSERVE, .traits = ON_ELEMENT,
    .help = "Find elements by name, label, value or AutomationId",
    .example = "search Save -a notepad --owner agent-1",
    .options = {
        SELECTOR,
        {"max", OPTION_INTEGER, .min = 1, .max = INT_MAX, .fallback = "50", .help = "Most matches to return"},
        RAW}};

const struct verb get_property_verb = {
    .name = "get-property", .mode = MODE_OBSERVE, .traits = ON_ELEMENT,
    .help = "Read an element's properties",
    .example = "get-property --type Edit -a notepad -p IsEnabled --owner agent-1",
    .options = {SELECTOR, {"property", OPTION_TEXT, .alias = 'p', .help = "Only this property"}}};

const struct verb get_value_verb = {
    .name = "get-value", .mode = MODE_OBSERVE, .traits = ON_ELEMENT,
    .help = "Read an element's text or state",
    .example = "get-value --type Edit -a notepad --owner agent-1",
    .options = {SELECTOR}};

const struct verb get_focused_verb = {
    .name = "get-focused", .mode = MODE_OBSERVE, .traits = VERB_APP,
    .help = "Show the element that has the keyboard focus",
    .example = "get-focused -a notepad --owner agent-1"};

const struct verb wait_for_verb = {
    .name = "wait-for", .mode = MODE_OBSERVE, .traits = ON_ELEMENT,
    .help = "Wait for an element to appear, disappear or reach a value",
    .example = "wait-for --type Edit -a notepad --timeout 2000 --owner agent-1",
    .options = {
        SELECTOR,
        {"timeout", OPTION_INTEGER, .alias = 't', .max = INT_MAX, .fallback = "5000", .traits = OPTION_DURATION,
         .help = "How long to wait, in ms"},
        {"gone", OPTION_FLAG, .help = "Wait for it to disappear"},
        {"value", OPTION_TEXT, .help = "Wait for this value, in any case"},
        {"contains", OPTION_FLAG, .help = "--value may be a part of the value"},
        {"property", OPTION_TEXT, .alias = 'p', .help = "Compare --value with this property"}}};

const struct verb set_value_verb = {
    .name = "set-value", .mode = MODE_SHARED, .traits = ON_ELEMENT | MUTATION,
    .help = "Set a field's text, number, date or choice",
    .example = "set-value \"\" \"Hello\" --type Edit -a notepad --owner agent-1",
    .options = {
        SELECTOR,
        {"value", OPTION_TEXT, .traits = NEEDED | OPTION_FROM_STDIN | OPTION_AFTER_FILTER, .help = "The new value"},
        BACKGROUND,
        STDIN}};

const struct verb invoke_verb = {
    .name = "invoke", .mode = MODE_EXCLUSIVE, .traits = ON_ELEMENT | MUTATION,
    .help = "Press, toggle, select or expand an element",
    .example = "invoke OK -a winver --owner agent-1",
    .options = {
        SELECTOR,
        {"action", OPTION_WORD, .words = "invoke|select|toggle|toggle-on|toggle-off|expand|collapse",
         .help = "Do exactly this"},
        BACKGROUND}};

const struct verb focus_verb = {
    .name = "focus", .mode = MODE_EXCLUSIVE, .traits = VERB_APP | VERB_FILTERS | MUTATION,
    .help = "Bring a window to the front, and give an element the focus",
    .example = "focus -a notepad --owner agent-1",
    .options = {SELECTOR}};

const struct verb scroll_verb = {
    .name = "scroll", .mode = MODE_SHARED, .traits = ON_ELEMENT | MUTATION, .check = check_scroll,
    .help = "Scroll an element or its container",
    .example = "scroll --type Edit -a notepad --wheel -3 --owner agent-1",
    .options = {
        SELECTOR,
        {"direction", OPTION_WORD, .words = "up|down|left|right", .help = "Move by a fifth of the range"},
        {"to", OPTION_WORD, .words = "top|bottom", .help = "Move to an end"},
        {"wheel", OPTION_INTEGER, .min = -10000, .max = 10000, .traits = OPTION_EXCLUSIVE,
         .help = "Turn the mouse wheel; positive is up"},
        {"wheel-horizontal", OPTION_INTEGER, .min = -10000, .max = 10000, .traits = OPTION_EXCLUSIVE | OPTION_NO_MCP,
         .help = "Tilt the mouse wheel; positive is right"}}};

const struct verb scroll_into_view_verb = {
    .name = "scroll-into-view", .mode = MODE_SHARED, .traits = ON_ELEMENT | MUTATION,
    .help = "Scroll until an element is visible",
    .example = "scroll-into-view \"Row 900\" -a myapp --owner agent-1",
    .options = {SELECTOR}};

const struct verb click_verb = {
    .name = "click", .mode = MODE_EXCLUSIVE, .traits = ON_POINT, .check = check_click,
    .help = "Click an element or a point with the real mouse",
    .example = "click --type Edit -a notepad --owner agent-1",
    .options = {
        SELECTOR, AT,
        {"double", OPTION_FLAG, .help = "Click twice"},
        {"right", OPTION_FLAG, .help = "Use the right button"}}};

const struct verb hover_verb = {
    .name = "hover", .mode = MODE_EXCLUSIVE, .traits = ON_POINT, .check = check_hover,
    .help = "Rest the mouse on an element or a point",
    .example = "hover --type Edit -a notepad --dwell-time 100 --owner agent-1",
    .options = {
        SELECTOR, AT,
        {"dwell-time", OPTION_INTEGER, .max = 10000, .fallback = "800", .traits = OPTION_DURATION,
         .help = "How long to rest, in ms"}}};

const struct verb drag_verb = {
    .name = "drag", .mode = MODE_EXCLUSIVE, .traits = VERB_APP | MUTATION, .check = check_drag,
    .help = "Drag with the real mouse",
    .example = "drag 100,100 200,120 -a notepad --owner agent-1",
    .options = {
        {"from", OPTION_TEXT, .traits = NEEDED, .help = "Selector, or screen point x,y"},
        {"to", OPTION_TEXT, .traits = NEEDED, .help = "Selector, or screen point x,y"},
        {"right", OPTION_FLAG, .help = "Use the right button"},
        {"hold-ms", OPTION_INTEGER, .max = 600000, .fallback = "0", .traits = OPTION_DURATION,
         .help = "Pause after the press"},
        {"dwell-ms", OPTION_INTEGER, .max = 600000, .fallback = "0", .traits = OPTION_DURATION,
         .help = "Pause before the release"}}};

const struct verb send_keys_verb = {
    .name = "send-keys", .mode = MODE_EXCLUSIVE, .traits = VERB_APP | MUTATION, .check = check_send_keys,
    .help = "Type text and keys, such as \"ctrl+a hello enter\"",
    .example = "send-keys \"ctrl+a hello enter\" -a notepad --via send-input --owner agent-1",
    .options = {
        {"keys", OPTION_TEXT, .traits = NEEDED | OPTION_FROM_STDIN | OPTION_TYPED,
         .help = "Words, key names, chords and text=LITERAL"},
        {"target", OPTION_TEXT, .help = "Focus this element first"},
        {"via", OPTION_WORD, .words = "post-message|send-input",
         .help = "How keys travel (whichever the window heeds)"},
        {"verbatim", OPTION_FLAG, .help = "Type it all as literal text"},
        {"allow-system-keys", OPTION_FLAG, .help = "Allow chords such as alt+tab"},
        STDIN}};

const struct verb touch_verb = {
    .name = "touch", .mode = MODE_EXCLUSIVE, .traits = ON_POINT | VERB_VALUES_FIRST, .check = check_touch,
    .help = "Make a touch gesture",
    .example = "touch --at 300,300 -g swipe --distance 200 -a myapp --owner agent-1",
    .options = {
        SELECTOR, AT,
        {"gesture", OPTION_WORD, .alias = 'g', .words = "tap|double-tap|long-press|swipe|pinch|stretch",
         .fallback = "tap", .help = "The gesture"},
        {"to-point", OPTION_TEXT, .help = "Where a swipe ends, x,y"},
        {"direction", OPTION_WORD, .words = "right|left|up|down", .fallback = "right", .help = "Which way to swipe"},
        {"distance", OPTION_INTEGER, .max = 100000, .fallback = "0", .help = "Pixels to swipe, pinch or stretch"},
        {"hold-ms", OPTION_INTEGER, .max = 60000, .traits = OPTION_DURATION,
         .help = "How long to press (500 for long-press)"},
        {"duration-ms", OPTION_INTEGER, .max = 60000, .fallback = "300", .traits = OPTION_DURATION,
         .help = "How long a movement takes"},
        {"fingers", OPTION_INTEGER, .min = 1, .max = 10, .help = "Contacts (1, or 2 for pinch and stretch)"},
        {"angle", OPTION_INTEGER, .max = 359, .traits = OPTION_NO_MCP,
         .help = "The axis of a pinch or stretch, in degrees anticlockwise"}}};

const struct verb pen_verb = {
    .name = "pen", .mode = MODE_EXCLUSIVE, .traits = ON_POINT | VERB_VALUES_FIRST, .check = check_pen,
    .help = "Tap or draw with a pen",
    .example = "pen --path \"100,100 200,150\" -a myapp --owner agent-1",
    .options = {
        SELECTOR, AT,
        {"path", OPTION_TEXT, .help = "Screen points, \"x,y x,y\""},
        {"pressure", OPTION_REAL, .max = 1, .fallback = "0.5", .help = "From 0 to 1"},
        {"tilt-x", OPTION_INTEGER, .min = -90, .max = 90, .fallback = "0", .traits = OPTION_NO_MCP, .help = "Degrees"},
        {"tilt-y", OPTION_INTEGER, .min = -90, .max = 90, .fallback = "0", .traits = OPTION_NO_MCP, .help = "Degrees"},
        {"eraser", OPTION_FLAG, .help = "Use the eraser end"},
        {"duration-ms", OPTION_INTEGER, .max = 60000, .fallback = "0", .traits = OPTION_DURATION,
         .help = "How long the path takes"}}};

const struct verb screenshot_verb = {
    .name = "screenshot", .mode = MODE_OBSERVE, .traits = VERB_APP | VERB_FILTERS | VERB_CAPTURES,
    .check = check_screenshot,
    .help = "Capture a window or an element as a PNG",
    .example = "screenshot -a notepad -o notepad.png --owner agent-1",
    .options = {
        SELECTOR,
        {"output", OPTION_TEXT, .alias = 'o', .traits = OPTION_LOCAL, .help = "The file to write (screenshot.png)"},
        {"capture-screen", OPTION_FLAG, .traits = OPTION_EXCLUSIVE, .help = "Copy from the screen, popups included"},
        {"focus", OPTION_FLAG, .traits = OPTION_EXCLUSIVE, .help = "Bring the window to the front first"},
        {"max-edge", OPTION_INTEGER, .max = 65535, .fallback = "0", .help = "Scale down to this longest side"},
        {"annotate", OPTION_FLAG, .help = "Number the interactive elements, and list their selectors"}}};

const struct verb record_verb = {
    .name = "record", .mode = MODE_SHARED, .check = check_record,
    .traits = VERB_APP | VERB_FILTERS | VERB_CAPTURES | VERB_RECORDS | VERB_VALUES_FIRST | VERB_NEVER_REPEATED,
    .help = "Record a window or an element as H.264 video",
    .example = "record -a notepad --duration-sec 1 -o notepad.mp4 --owner agent-1",
    .options = {
        SELECTOR,
        {"output", OPTION_TEXT, .alias = 'o', .traits = OPTION_LOCAL, .help = "The file to write"},
        {"duration-sec", OPTION_INTEGER, .max = 86400, .fallback = "0", .traits = OPTION_TIME_LIMIT,
         .help = "Seconds; 0 records until stopped"},
        {"fps", OPTION_INTEGER, .min = 1, .max = 240, .fallback = "15", .help = "Frames a second"},
        {"max-edge", OPTION_INTEGER, .max = 65535, .help = "Scale down to this longest side"},
        {"capture-screen", OPTION_FLAG, .help = "Copy from the screen, popups included"},
        {"frames", OPTION_FLAG, .help = "Also save each changed frame as a JPEG"},
        {"overwrite", OPTION_FLAG, .traits = OPTION_LOCAL, .help = "Replace an existing recording"},
        {"cursor", OPTION_FLAG, .traits = OPTION_NO_MCP, .help = "Draw the mouse pointer"},
        {"no-click-highlight", OPTION_FLAG, .traits = OPTION_NO_MCP, .help = "With --cursor, do not mark clicks"}}};

const struct verb launch_verb = {
    .name = "launch", .mode = MODE_EXCLUSIVE, .traits = MUTATION,
    .help = "Start a program and wait for its first window",
    .example = "launch --owner agent-1 -- notepad",
    .options = {
        {"command", OPTION_LIST, .traits = NEEDED | OPTION_LOCAL | OPTION_PROGRAM,
         .help = "The program and its arguments"},
        {"timeout", OPTION_INTEGER, .alias = 't', .max = INT_MAX, .fallback = "30000", .traits = OPTION_DURATION,
         .help = "How long to wait for the window, in ms"}}};

const struct verb close_verb = {
    .name = "close", .mode = MODE_EXCLUSIVE, .traits = VERB_APP | MUTATION,
    .help = "Close a window and wait until it is gone",
    .example = "close -a notepad --force --owner agent-1",
    .options = {
        {"force", OPTION_FLAG, .help = "End the process if the window stays"},
        {"timeout", OPTION_INTEGER, .alias = 't', .max = INT_MAX, .fallback = "5000", .traits = OPTION_DURATION,
         .help = "How long to wait, in ms"}}};

const struct verb snapshot_verb = {
    .name = "snapshot", .mode = MODE_OBSERVE, .traits = VERB_APP | VERB_LEAVES_SNAPSHOT,
    .help = "Observe a window, with a one-use token for each element",
    .example = "snapshot -a notepad --owner agent-1"};

const struct verb act_verb = {
    .name = "act", .mode = MODE_EXCLUSIVE, .traits = MUTATION, .check = check_act,
    .help = "Spend a snapshot on one action, only if nothing was replaced",
    .example = "act SNAPSHOT TOKEN set-value \"Hello\" --owner agent-1",
    .options = {
        {"snapshot", OPTION_TEXT, .traits = NEEDED | OPTION_PINS_WORKER, .help = "The snapshot's id"},
        {"token", OPTION_TEXT, .traits = NEEDED, .help = "An element's token in it"},
        {"operation", OPTION_WORD, .words = "set-value|click", .traits = NEEDED, .help = "What to do"},
        {"value", OPTION_TEXT, .traits = OPTION_POSITIONAL | OPTION_FROM_STDIN, .help = "The text for set-value"},
        STDIN}};

const struct verb hold_verb = {
    .name = "hold", .mode = MODE_SHARED,
    .help = "Take the turn and keep it, for a while or until yield",
    .example = "hold --for 30 --owner agent-1",
    .options = {{"for", OPTION_INTEGER, .min = 1, .max = 300, .traits = OPTION_REQUIRED, .help = "Seconds"}}};

const struct verb yield_verb = {
    .name = "yield", .mode = MODE_NONE, .traits = VERB_ENDS_TURN,
    .help = "End this owner's turn now, so that others need not wait",
    .example = "yield --owner agent-1",
    .options = {{"owner", OPTION_TEXT, .help = "Whose turn; else WINAPP_UI_OWNER_ID, else the parent process"}}};

const struct verb batch_verb = {
    .name = "batch", .traits = VERB_NO_MCP | VERB_RUNS_STEPS,
    .help = "Run one command per line over one connection",
    .example = "batch --owner agent-1 -c \"send-keys Hello -a notepad\" -c \"inspect -a notepad\"",
    .options = {
        {"file", OPTION_TEXT, .traits = OPTION_POSITIONAL, .help = "The steps; standard input if left out"},
        {"command", OPTION_LIST, .alias = 'c', .help = "One step; may repeat"},
        {"keep-going", OPTION_FLAG, .help = "Carry on after a step fails"},
        {"owner", OPTION_TEXT, .help = "The owner of each step that names none"}}};

const struct verb mcp_verb = {
    .name = "mcp", .traits = VERB_NO_MCP,
    .help = "Serve the verbs as MCP tools on standard input and output",
    .example = "mcp"};

const struct verb doctor_verb = {
    .name = "doctor", .traits = VERB_NO_MCP,
    .help = "Check what this machine can do, and say what to fix",
    .example = "doctor"};

const struct verb capabilities_verb = {
    .name = "capabilities", .mode = MODE_OBSERVE, .traits = VERB_NO_MCP,
    .help = "Show what a worker can use here: desktop, provider, capture and encoder",
    .example = "capabilities"};

const struct verb broker_start_verb = {
    .name = "broker start", .traits = VERB_NO_MCP,
    .help = "Start this session's broker, unless it is running",
    .example = "broker start"};

const struct verb broker_status_verb = {
    .name = "broker status", .traits = FOR_OPERATORS | VERB_ANY_SESSION, .view = VIEW_STATUS,
    .help = "Show the holder, the queue and the workers",
    .example = "broker status",
    .options = {
        {"watch", OPTION_FLAG, .traits = OPTION_LIVE, .help = "Show each change until Ctrl+C"},
        {"session", OPTION_INTEGER, .min = 1, .max = INT_MAX, .traits = OPTION_LOCAL | OPTION_OTHER_SESSION,
         .help = "Another session's broker (elevated administrators)"},
        {"all", OPTION_FLAG, .traits = OPTION_LOCAL | OPTION_OTHER_SESSION,
         .help = "Every session's broker (elevated administrators)"}}};

const struct verb broker_pause_verb = {
    .name = "broker pause", .traits = VERB_NO_MCP,
    .help = "Give the desktop to the person: no new turn or mutation starts",
    .example = "broker pause --for 1",
    .options = {{"for", OPTION_INTEGER, .min = 1, .max = 604800, .help = "Resume after this many seconds"}}};

const struct verb broker_resume_verb = {
    .name = "broker resume", .traits = VERB_NO_MCP,
    .help = "End a pause",
    .example = "broker resume"};

const struct verb broker_release_verb = {
    .name = "broker release", .traits = FOR_OPERATORS,
    .help = "End the holder's turn once its running command has settled",
    .example = "broker release"};

const struct verb broker_cancel_verb = {
    .name = "broker cancel", .traits = FOR_OPERATORS,
    .help = "Cancel a waiting or running command",
    .example = "broker cancel TICKET",
    .options = {{"ticket", OPTION_INTEGER, .min = 1, .max = 9e15, .traits = NEEDED, .help = "From broker status"}}};

const struct verb broker_log_verb = {
    .name = "broker log", .traits = VERB_NO_MCP, .view = VIEW_JOURNAL,
    .help = "Show the journal of commands, worker kills and restarts",
    .example = "broker log --last 20",
    .options = {
        {"follow", OPTION_FLAG, .alias = 'f', .traits = OPTION_LIVE, .help = "Show new entries until Ctrl+C"},
        {"last", OPTION_INTEGER, .alias = 'n', .max = INT_MAX, .traits = OPTION_HISTORY,
         .help = "Only the newest entries"}}};

const struct verb broker_trace_verb = {
    .name = "broker trace", .traits = VERB_LIVE | VERB_NO_MCP, .view = VIEW_TRACE,
    .help = "Show what the broker and its workers are doing, until Ctrl+C",
    .example = "broker trace"};

const struct verb broker_stats_verb = {
    .name = "broker stats", .traits = VERB_NO_MCP, .view = VIEW_STATISTICS,
    .help = "Count the journal's commands by outcome, wait, queue depth and turn age",
    .example = "broker stats"};

const struct verb broker_timeline_verb = {
    .name = "broker timeline", .traits = VERB_NO_MCP,
    .help = "Draw the journal as an SVG, with a lane per owner",
    .example = "broker timeline -o turns.svg",
    .options = {
        {"output", OPTION_TEXT, .alias = 'o', .traits = OPTION_REQUIRED, .help = "The file to write"},
        {"last", OPTION_INTEGER, .alias = 'n', .min = 1, .max = INT_MAX, .fallback = "500",
         .help = "Only the newest entries"}}};

const struct verb broker_stop_verb = {
    .name = "broker stop", .traits = FOR_OPERATORS | VERB_STOPS_BROKER,
    .help = "Fail the waiters, let running commands settle, and exit",
    .example = "broker stop"};
/* clang-format on */
