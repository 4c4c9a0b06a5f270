#include "service/desktop/presence.h"

#include "common/win/clock.h"
#include "common/win/token.h"
#include "common/win/wine.h"
#include "service/desktop/board.h"
#include "service/desktop/input_stamp.h"
#include "service/desktop/pointer_trail.h"

#include <stdio.h>

enum {
    TRAIL_LENGTH = 64,
    TRAIL_LAG_MS = 250,  /* a pointer event may count as the last input this long after its own time */
    INJECTION_MS = 1000, /* the longest that one injection is taken to last */
    STAMP_LAG_MS = 32,   /* two ticks, since another thread stamps injected input (GetLastInputInfo) */
    POINTER_LAG_MS = 500,
    RECORD_AHEAD_MS = 200
};

/* A volatile key lasts until the user signs out, and so outlives any broker without touching the disk. */
static const wchar_t record_key[] = L"Software\\winapp-ui input";

static int64_t tick_now(void)
{
    return (int64_t)GetTickCount64();
}

static int64_t widen(DWORD stamp)
{
    return input_stamp_widen(stamp, tick_now());
}

static void raise_to(volatile LONG64 *value, int64_t least)
{
    for (LONG64 old = *value; old < least; old = *value)
        InterlockedCompareExchange64(value, least, old);
}

static void name_record(wchar_t name[32])
{
    swprintf(name, 32, L"session %lu", (unsigned long)token_own()->session);
}

/* It runs a little ahead, so that a stream of input rarely writes it. */
static void record_own_tick(int64_t tick)
{
    if (tick <= board()->recorded_tick)
        return;
    wchar_t name[32];
    HKEY key;
    name_record(name);
    tick += RECORD_AHEAD_MS;
    board()->recorded_tick = tick;
    if (RegCreateKeyExW(HKEY_CURRENT_USER, record_key, 0, NULL, REG_OPTION_VOLATILE, KEY_SET_VALUE, NULL, &key, NULL))
        return;
    RegSetValueExW(key, name, 0, REG_QWORD, (const BYTE *)&tick, sizeof tick);
    RegCloseKey(key);
}

/* Only for a broker that has sent no input itself, since the record is less exact than the board. */
static int64_t predecessors_tick(void)
{
    wchar_t name[32];
    int64_t tick = 0;
    DWORD size = sizeof tick;
    name_record(name);
    if (!board()->recorded_tick)
        RegGetValueW(HKEY_CURRENT_USER, record_key, name, RRF_RT_REG_QWORD, NULL, &tick, &size);
    return tick;
}

/* The trail is asked for by its newest point (GetMouseMovePointsEx). */
static int read_trail_from(POINT newest, MOUSEMOVEPOINT points[TRAIL_LENGTH])
{
    MOUSEMOVEPOINT wanted = {.x = newest.x, .y = newest.y};
    return GetMouseMovePointsEx(sizeof wanted, &wanted, points, TRAIL_LENGTH, GMMP_USE_DISPLAY_POINTS);
}

static size_t read_trail(struct trail_point trail[TRAIL_LENGTH])
{
    MOUSEMOVEPOINT points[TRAIL_LENGTH];
    POINT cursor = {0};
    GetCursorPos(&cursor);
    int count = read_trail_from(cursor, points);
    /* See has_moved() in pointer_trail.c. */
    if (count <= 0)
        count = read_trail_from((POINT){0, 0}, points);
    for (int i = 0; i < count; i++)
        trail[i] = (struct trail_point){.at = {points[i].x, points[i].y},
                                        .tick = (uint64_t)widen(points[i].time),
                                        .is_ours = (DWORD)points[i].dwExtraInfo == PRESENCE_OWN_MARK};
    return count > 0 ? (size_t)count : 0;
}

/* Whether any key or button has gone down since the last call. Which one is not kept. */
static bool take_any_press(void)
{
    bool pressed = false;
    for (int key = 1; key < 0xFF; key++)
        pressed |= GetAsyncKeyState(key) & 1;
    return pressed;
}

/*
 * The tick of the latest outside input, given that of the latest of any kind; or 0. Wine also counts a window that
 * moves, and a change of the foreground or of the cursor's shape (queue_hardware_message in server/queue.c).
 */
static int64_t discount_wines_own(int64_t tick, bool is_move)
{
    struct trail_point trail[TRAIL_LENGTH];
    if (!wine_is_host())
        return tick;
    size_t count = read_trail(trail);
    bool is_on_trail = count && (int64_t)trail->tick + TRAIL_LAG_MS >= tick;
    if (is_on_trail)
        return (int64_t)trail_last_outside_move(trail, count);
    if (is_move || take_any_press())
        return tick;
    return (int64_t)trail_last_outside_move(trail, count);
}

static void note_person(int64_t tick)
{
    raise_to(&board()->person_seen, clock_now() - (tick_now() - tick));
}

/* A listener misses touch, and input to an elevated window, so the last input is judged as well. Wine has neither. */
static bool hears_everything(void)
{
    return board()->listening && wine_is_host();
}

void presence_set_listening(bool listening)
{
    if (hears_everything()) {
        raise_to(&board()->judged_tick, tick_now());
        take_any_press();
    }
    board()->listening = listening;
}

int64_t presence_look(void)
{
    struct board *shared = board();
    LASTINPUTINFO last = {.cbSize = sizeof last};
    if (!shared->quiet_ms || hears_everything() || !GetLastInputInfo(&last))
        return shared->person_seen;
    int64_t tick = widen(last.dwTime), known = max(shared->judged_tick, shared->own_tick);
    if (tick > known) {
        int64_t outside = discount_wines_own(tick, false);
        if (outside > known && outside > predecessors_tick())
            note_person(outside);
        raise_to(&shared->judged_tick, tick);
    }
    return shared->person_seen;
}

bool presence_check(struct error *error)
{
    int64_t seen = presence_look();
    if (!seen || clock_now() >= seen + board()->quiet_ms)
        return true;
    error_set(error, ERR_USER_ACTIVE, "A person is using the keyboard or the mouse.");
    return error_hint(error, "Look at the window again before you go on. The next action waits until they stop.");
}

void presence_hear(enum presence_source source)
{
    int64_t tick = tick_now();
    if (source == PRESENCE_FROM_DEVICE || (source == PRESENCE_INJECTED && tick > board()->unmarked_tick))
        note_person(tick);
    raise_to(&board()->judged_tick, tick);
}

void presence_hear_move(enum presence_source source, unsigned long stamp)
{
    int64_t tick = widen(stamp);
    /* A mouse may report a thousand times a second. */
    bool needs_proof = source != PRESENCE_NOBODY && clock_now() >= board()->person_seen + PRESENCE_POLL_MS;
    if (needs_proof && discount_wines_own(tick, true) + TRAIL_LAG_MS < tick)
        source = PRESENCE_NOBODY;
    presence_hear(source);
}

static void expect_own_input(enum own_input kind, int64_t until)
{
    board()->own_tick = until;
    if (kind != OWN_INPUT_MARKED)
        board()->unmarked_tick = until;
}

void presence_begin_own_input(enum own_input kind)
{
    /* The record comes first, since this process may be killed as soon as the input is out. */
    int64_t now = tick_now();
    if (kind != OWN_INPUT_OF_PROVIDER)
        record_own_tick(now + STAMP_LAG_MS);
    expect_own_input(kind, now + INJECTION_MS);
}

void presence_end_own_input(enum own_input kind)
{
    int64_t until = tick_now() + (kind == OWN_INPUT_OF_POINTER ? POINTER_LAG_MS : STAMP_LAG_MS);
    if (kind != OWN_INPUT_OF_PROVIDER)
        record_own_tick(until);
    expect_own_input(kind, until);
}
