#include "service/broker/clipboard_marks.h"

#include "service/broker/owners.h"

bool clipboard_marks_begin(struct request *request)
{
    if (!request->owner)
        return false;
    const struct owner_memory *memory = owner_remembered(request->owner);
    request->clipboard_before = GetClipboardSequenceNumber();
    bool has_changed = memory->clipboard_left && memory->clipboard_left != request->clipboard_before;
    /* A read is told every time, and a write has no need to know. Of all other commands, only the next is told. */
    if (request->verb->traits & VERB_CLIPBOARD)
        request->tells_of_clipboard = has_changed && !request_mutates(request);
    else
        request->tells_of_clipboard = has_changed && !memory->knows_clipboard_changed;
    return request->tells_of_clipboard;
}

void clipboard_marks_end(const struct request *request, bool succeeded)
{
    if (!request->owner || !request->attempts)
        return;
    struct owner_memory *memory = owner_remembered(request->owner);
    DWORD sequence = GetClipboardSequenceNumber();
    /* A failure carries no warnings. */
    memory->knows_clipboard_changed |= request->tells_of_clipboard && succeeded;
    if (sequence == request->clipboard_before)
        return;
    /* Reading moves the number on if the text is made only then (Microsoft, "GetClipboardSequenceNumber"). */
    bool read_its_own = (request->verb->traits & VERB_CLIPBOARD) && memory->clipboard_left == request->clipboard_before;
    if ((request->committed && request_mutates(request)) || read_its_own) {
        memory->clipboard_left = sequence;
        memory->knows_clipboard_changed = false;
    }
}
