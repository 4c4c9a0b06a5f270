#include "service/broker/owners.h"

#include "common/base/memory.h"
#include "common/win/clock.h"
#include "service/desktop/caller.h"

#include <stdlib.h>
#include <string.h>

struct owner *owner_retain(struct owner *owner)
{
    owner->references++;
    return owner;
}

void owner_release(struct owner *owner)
{
    if (owner)
        owner->references--;
}

struct owner *owner_of(struct turn_owner *turn)
{
    return turn ? CONTAINING_RECORD(turn, struct owner, turn) : NULL;
}

static struct owner *load(struct broker *broker, struct stored_owner wanted)
{
    for (struct owner *owner = broker->owners; owner; owner = owner->next)
        if (wanted.number ? owner->stored.number == wanted.number : !memcmp(owner->stored.key, wanted.key, DIGEST_SIZE))
            return owner_retain(owner);

    struct turn_owner turn = {0};
    if (!store_read_owner(&broker->ledger.database, &wanted, &turn)) {
        if (wanted.number)
            return NULL;
        store_write_owner(&broker->ledger.database, &wanted, &turn);
    }
    turn.fleeting = wanted.kind == OWNER_ANONYMOUS;
    struct owner *owner = memory_new(1, sizeof *owner);
    *owner = (struct owner){
        .turn = turn, .stored = wanted, .saved = turn, .next = broker->owners, .broker = broker, .references = 1};
    broker->owners = owner;
    return owner;
}

struct owner *owner_numbered(struct broker *broker, int64_t number)
{
    return number ? load(broker, (struct stored_owner){.number = number}) : NULL;
}

static struct owner *load_by_key(struct broker *broker, struct stored_owner wanted, struct buffer *material)
{
    digest_of(material->data, material->size, wanted.key);
    buffer_free(material);
    return load(broker, wanted);
}

struct owner *owner_named(struct broker *broker, const char *name)
{
    struct buffer material = {0};
    buffer_printf(&material, "winapp-ui-owner-v1%c%s", 0, name);
    return load_by_key(broker, (struct stored_owner){.kind = OWNER_EXPLICIT}, &material);
}

struct owner *owner_of_process(struct broker *broker, DWORD client_pid)
{
    struct stored_owner wanted = {.kind = OWNER_PARENT};
    struct process_id process;
    if (caller_of(client_pid, &process)) {
        wanted.parent = process;
    } else {
        wanted.kind = OWNER_ANONYMOUS;
        if (!process_identify(client_pid, &process) || !process.started)
            digest_random(&process.started, sizeof process.started);
    }
    struct buffer material = {0};
    buffer_printf(&material, "winapp-ui-%s-v1%c%lu%c%llu", wanted.kind == OWNER_PARENT ? "parent" : "anonymous", 0,
                  process.pid, 0, (unsigned long long)process.started);
    return load_by_key(broker, wanted, &material);
}

static void parent_exited(void *context)
{
    struct owner *owner = context;
    turns_owner_exited(&owner->broker->turns, &owner->turn, clock_now());
}

void owner_watch_parent(struct owner *owner)
{
    if (owner->stored.kind != OWNER_PARENT || owner->parent_exit || owner->turn.fleeting)
        return;
    HANDLE parent = process_open(owner->stored.parent, 0);
    struct process_id now;
    if (parent)
        owner->parent_exit = loop_watch(owner->broker->loop, parent, parent_exited, owner);
    else /* One that is merely unreadable keeps its full grace. */
        owner->turn.fleeting = !process_identify(owner->stored.parent.pid, &now) || now.started != 0;
}

struct owner_memory *owner_remembered(const struct owner *owner)
{
    return owner_memory_of(&owner->broker->owner_memories, owner->stored.key);
}

const char *owner_kind_name(const struct owner *owner)
{
    static const char *const names[] = {"explicit", "parent", "anonymous"};
    return names[owner->stored.kind];
}

const struct shown_owner *owner_describe(struct arena *arena, const struct owner *owner, DWORD pid, const char *verb)
{
    struct shown_owner shown = {.owner = owner->stored.number,
                                .kind = owner_kind_name(owner),
                                .pid = pid,
                                .verb = verb,
                                .parent_pid = {owner->stored.kind == OWNER_PARENT, owner->stored.parent.pid}};
    return arena_copy(arena, &shown, sizeof shown);
}

void owners_sweep(struct broker *broker)
{
    for (struct owner **link = &broker->owners; *link;) {
        struct owner *owner = *link;
        if (owner->references || broker->turns.holder == &owner->turn) {
            link = &owner->next;
        } else {
            *link = owner->next;
            loop_end_watch(owner->parent_exit);
            free(owner);
        }
    }
}
