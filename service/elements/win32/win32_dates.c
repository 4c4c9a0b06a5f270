#include "service/elements/win32/win32_dates.h"

#include "common/win/wide.h"

#include <commctrl.h>
#include <ole2.h>
#include <olectl.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_FIELDS = 4 /* a weekday, a day, a month and a year */
};

/* A SYSTEMTIME, as the four 32-bit fields that a link carries. */
static void pack(const SYSTEMTIME *time, int64_t fields[4])
{
    int32_t words[4];
    memcpy(words, time, sizeof words);
    for (int i = 0; i < 4; i++)
        fields[i] = words[i];
}

static SYSTEMTIME read_time(struct link *link)
{
    int64_t fields[4];
    int32_t words[4];
    SYSTEMTIME time;
    if (link_ask(link, DTM_GETSYSTEMTIME, 0, link_put(link, "", NULL)) != GDT_VALID) {
        GetLocalTime(&time);
        return time;
    }
    link_get(link, "iiii", fields);
    for (int i = 0; i < 4; i++)
        words[i] = (int32_t)fields[i];
    memcpy(&time, words, sizeof time);
    return time;
}

static bool write_time(struct link *link, const SYSTEMTIME *time)
{
    int64_t fields[4];
    pack(time, fields);
    return link_tell(link, DTM_SETSYSTEMTIME, GDT_VALID, link_put(link, "iiii", fields));
}

/* A text with only a date keeps the time in `time`, and one with only a time keeps the date. */
static bool parse_time(const char *text, SYSTEMTIME *time)
{
    DATE date;
    SYSTEMTIME given;
    wchar_t *wide = wide_from_text(text);
    bool has_clock = wcschr(wide, L':') != NULL;
    if (wcslen(wide) > 10 && wide[10] == L'T')
        wide[10] = L' ';
    HRESULT result = VarDateFromStr(wide, LOCALE_USER_DEFAULT, 0, &date);
    free(wide);
    if (FAILED(result) || !VariantTimeToSystemTime(date, &given))
        return false;
    const SYSTEMTIME *day = date >= 0 && date < 1 ? time : &given, *clock = has_clock ? &given : time;
    *time = (SYSTEMTIME){.wYear = day->wYear,
                         .wMonth = day->wMonth,
                         .wDayOfWeek = day->wDayOfWeek,
                         .wDay = day->wDay,
                         .wHour = clock->wHour,
                         .wMinute = clock->wMinute,
                         .wSecond = clock->wSecond};
    return true;
}

/* Windows carries no WM_NOTIFY between processes. Windows Forms also takes the one that a parent reflects. */
static void tell_forms(struct link *link, const SYSTEMTIME *time)
{
    int64_t fields[8] = {HandleToLong(link->window), GetDlgCtrlID(link->window), DTN_DATETIMECHANGE, GDT_VALID};
    pack(time, fields + 4);
    /* NMHDR is padded to the size of a pointer. */
    link_tell(link, OCM_NOTIFY, (WPARAM)fields[1], link_put(link, "pppiiiii", fields));
}

static bool same_time(SYSTEMTIME a, const SYSTEMTIME *b)
{
    a.wDayOfWeek = b->wDayOfWeek;
    a.wMilliseconds = b->wMilliseconds;
    return memcmp(&a, b, sizeof a) == 0;
}

/* Steps away from `time` and back. Sets *told to where that ends, unless the first key moves nothing. */
static void step_and_return(struct link *link, const SYSTEMTIME *time, bool up_first, SYSTEMTIME *told)
{
    write_time(link, time);
    link_tell(link, WM_KEYDOWN, up_first ? VK_UP : VK_DOWN, 0);
    if (same_time(read_time(link), time))
        return;
    link_tell(link, WM_KEYDOWN, up_first ? VK_DOWN : VK_UP, 0);
    *told = read_time(link);
}

/*
 * Only a key makes the control tell its parent. A step into a shorter month or against the end of the range does not
 * lead back, so the other direction and the other fields are tried. False if no key had any effect.
 */
static bool tell_by_keys(struct link *link, const SYSTEMTIME *time)
{
    SYSTEMTIME told = {0};
    for (int attempt = 0; attempt < 2 * MOST_FIELDS && !link->failed; attempt++) {
        bool up_first = attempt % 2 == 0;
        if (up_first && attempt > 0)
            link_tell(link, WM_KEYDOWN, VK_RIGHT, 0);
        step_and_return(link, time, up_first, &told);
        if (same_time(told, time))
            return true;
    }
    if (!told.wYear)
        return false;
    /* The control must show what the application last heard. */
    write_time(link, &told);
    return true;
}

static void fail_unknown(struct link *link, const char *why)
{
    if (!link->failed)
        error_set(link->error, ERR_OUTCOME_UNKNOWN, "%s", why);
    link->failed = true;
}

static void set_picker(struct link *link, struct element *picker, const struct action_request *request)
{
    SYSTEMTIME time = read_time(link);
    bool told = true;
    if (!parse_time(request->text, &time))
        link_refuse(link, "That is no date or time. Write it as 2030-12-31, 23:59:00 or 2030-12-31T23:59.");
    else if (!write_time(link, &time))
        link_refuse(link, "The date is outside the control's range.");
    else if (picker->toolkit == TOOLKIT_FORMS)
        tell_forms(link, &time);
    else
        told = tell_by_keys(link, &time);
    if (!same_time(read_time(link), &time))
        fail_unknown(link, "The application set another date in its place.");
    /* A change in the background is never called verified, and comes with this warning anyway. */
    if (!told && !request->in_background)
        fail_unknown(link, "The control shows the date, but did not tell its application.");
}

static void read_picker(struct link *link, struct element *picker)
{
    element_set_text(&picker->value, link_window_text(link));
}

static void describe_picker(struct link *link, struct element *picker)
{
    (void)link;
    if (node_of(picker)->style & DTS_UPDOWN)
        picker->type = CONTROL_SPINNER;
}

const struct kind kind_date_picker = {.type = CONTROL_COMBO_BOX,
                                      .patterns = PATTERN_VALUE,
                                      .labelled = true,
                                      .describe = describe_picker,
                                      .read_state = read_picker,
                                      .act = {[ACTION_SET_VALUE] = set_picker}};
