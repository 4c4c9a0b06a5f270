/* What a client is told, whatever its worker does. The workers are pretended, and the store is in memory. */
#include "common/base/text.h"
#include "common/protocol/limits.h"
#include "common/verbs/list.h"
#include "common/win/clock.h"
#include "service/broker/cancel.h"
#include "service/broker/dispatch.h"
#include "service/broker/held_input.h"
#include "service/broker/owners.h"
#include "service/broker/stuck_calls.h"
#include "tests/unit/windows/pretend_host.h"

#include <string.h>

static struct broker broker;
static int64_t now;

/* This takes the place of channel.c, so that what a client is sent stays here. */
struct channel {
    cJSON *last;
};

void channel_send(struct channel *channel, cJSON *message, const void *payload, size_t size)
{
    assert_true(payload || !size);
    cJSON_Delete(channel->last);
    channel->last = message;
}

struct client {
    struct channel channel;
    struct connection connection;
    struct request *request;
};

static struct client clients[POOL_LIMIT + 2];
static size_t client_count;

static void on_burial(struct pool_worker *worker)
{
    stuck_calls_worker_gone(&broker, worker);
}

static int open_broker(void **state)
{
    (void)state;
    broker = (struct broker){.options.watchdogs = true, .pool = {.host = &pretend_host, .watchdogs = true}};
    database_open(&broker.ledger.database, ":memory:");
    client_count = 0;
    now = clock_now();
    return broker.ledger.database.refusal.code;
}

static int close_broker(void **state)
{
    (void)state;
    database_close(&broker.ledger.database);
    return 0;
}

/* Twice, since a worker that one round starts is ready in the next. */
static void settle(void)
{
    for (int round = 0; round < 2; round++) {
        pool_tend(&broker.pool, now);
        held_input_tend(&broker, now);
        for (struct request *request = broker.requests; request; request = request->next)
            if (request->state == REQUEST_STARTED || request->state == REQUEST_DISPATCHED)
                dispatch_advance(request, now);
        for (struct pool_worker *worker = broker.pool.workers; worker; worker = worker->next)
            if (worker->state == POOL_STARTING)
                pretend_greeting(worker, PROTOCOL_VERSION, now);
    }
}

static void settle_after(int64_t ms)
{
    now += ms;
    settle();
}

/* A command whose turn has come, aimed at the process `pid`. */
static struct client *begin(const struct verb *verb, DWORD pid, const char *args)
{
    struct client *client = &clients[client_count++];
    struct request *request = request_internal(&broker, verb, cJSON_Parse(args));
    *client = (struct client){.connection = {.broker = &broker, .channel = &client->channel, .request = request},
                              .request = request};
    request->connection = &client->connection;
    request->owner = owner_named(&broker, "agent");
    request->command = (struct turn_command){.owner = &request->owner->turn, .mode = verb->mode};
    request->command.ticket = verb->mode != MODE_OBSERVE;
    request->key[0] = (uint8_t)client_count;
    request->target.process.pid = pid;
    request->started = now;
    request_set_deadline(request);
    settle();
    return client;
}

/* `members` are those of a JSON-RPC message, with %d for the call's id and ' for ". */
static void worker_says(const struct request *request, const char *members)
{
    const char *id = strstr(members, "%d");
    char *text = text_format("{%.*s%d%s}", (int)(id - members), members, (int)request->call_id, id + 2);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    struct frame frame = {.message = cJSON_Parse(text)};
    assert_non_null(frame.message);
    assert_int_equal(request->state, REQUEST_DISPATCHED);
    dispatch_receive(&broker, request->worker, &frame);
    cJSON_Delete(frame.message);
    free(text);
}

#define SUCCESS "'id':%d,'result':{'value':{}}"
#define COMMITTED "'method':'committed','params':{'id':%d}"
#define PRESSING "'method':'ask','params':{'id':%d,'topic':'hold','question':1,'held':{'button':'left'}}"

static void lose_worker(const struct client *client)
{
    pretend_death(client->request->worker);
    settle();
}

static const cJSON *last_sent_to(const struct pool_worker *worker)
{
    return worker->handles->received->child->prev;
}

static void assert_succeeded(const struct client *client)
{
    assert_true(json_has(client->channel.last, "result"));
}

/* `outcome` is "" for a read, which has none. */
static void assert_failed(const struct client *client, const char *code, const char *outcome)
{
    const cJSON *error = json_get(json_get(json_get(client->channel.last, "error"), "data"), "error");
    assert_string_equal(json_text_or(error, "code", "no error"), code);
    assert_string_equal(json_text_or(error, "outcome", ""), outcome);
}

TEST(only_what_is_never_repeated_is_stored_before_it_is_sent)
{
    struct client *read = begin(&inspect_verb, 7, "{}"), *mutation = begin(&invoke_verb, 7, "{}");
    assert_false(store_was_dispatched(&broker.ledger.database, read->request->key));
    assert_true(store_was_dispatched(&broker.ledger.database, mutation->request->key));
    assert_string_equal(json_text(json_get(last_sent_to(read->request->worker), "params"), "verb"), "invoke");
    worker_says(mutation->request, SUCCESS);
    assert_succeeded(mutation);
    assert_null(read->channel.last);
}

TEST(a_mutation_that_cannot_be_stored_is_not_sent)
{
    const struct pool_worker *worker = begin(&inspect_verb, 7, "{}")->request->worker;
    const cJSON *read = last_sent_to(worker);
    assert_int_equal(sqlite3_exec(broker.ledger.database.handle, "PRAGMA query_only = ON", NULL, NULL, NULL),
                     SQLITE_OK);
    assert_failed(begin(&invoke_verb, 7, "{}"), "desktop_coordination_unavailable", "refused");
    assert_ptr_equal(last_sent_to(worker), read);
}

TEST(a_lost_mutation_is_refused_before_its_commit_and_unknown_after)
{
    struct client *early = begin(&invoke_verb, 7, "{}"), *late = begin(&invoke_verb, 8, "{}");
    worker_says(late->request, COMMITTED);
    lose_worker(early);
    lose_worker(late);
    assert_failed(early, "worker_unavailable", "refused");
    assert_failed(late, "outcome_unknown", "unknown");
    assert_int_equal(early->request->attempts + late->request->attempts, 2);
}

TEST(a_lost_read_is_tried_three_times_and_a_recording_once)
{
    struct client *read = begin(&inspect_verb, 7, "{}"), *recording = begin(&record_verb, 7, "{}");
    assert_ptr_not_equal(recording->request->worker, read->request->worker);
    for (int attempt = 2; attempt <= 3; attempt++) {
        lose_worker(read);
        assert_string_equal(json_text(read->channel.last, "method"), "restarted");
        assert_int_equal(read->request->attempts, attempt);
    }
    lose_worker(read);
    assert_failed(read, "worker_unavailable", "");
    lose_worker(recording);
    assert_failed(recording, "worker_unavailable", "");
}

TEST(a_missed_deadline_brings_a_cancel_then_a_kill_and_only_then_the_reply)
{
    struct client *client = begin(&hover_verb, 7, "{\"dwellTime\":800}");
    const struct pool_worker *worker = client->request->worker;
    settle_after(REQUEST_DEADLINE_MS + 800 + DEADLINE_SLACK_MS - 1);
    assert_string_equal(json_text(last_sent_to(worker), "method"), "verb");
    settle_after(1);
    assert_string_equal(json_text(last_sent_to(worker), "method"), "$/cancel");
    settle_after(CANCEL_GRACE_MS - 1);
    assert_false(worker->handles->killed);
    settle_after(1);
    assert_true(worker->handles->killed);
    assert_null(client->channel.last);
    lose_worker(client);
    assert_failed(client, "target_not_responding", "refused");
}

TEST(a_stuck_read_does_not_take_a_mutation_with_it)
{
    struct client *read = begin(&inspect_verb, 7, "{\"requestTimeout\":100}"), *mutation = begin(&invoke_verb, 7, "{}");
    const struct pool_worker *worker = read->request->worker;
    settle_after(100 + DEADLINE_SLACK_MS);
    settle_after(CANCEL_GRACE_MS);
    assert_failed(read, "target_not_responding", "");
    assert_false(worker->handles->killed);
    worker_says(mutation->request, SUCCESS);
    assert_succeeded(mutation);
    assert_false(worker->handles->killed);
}

TEST(a_worker_that_overruns_a_long_deadline_is_retired_and_its_waits_move)
{
    struct client *read = begin(&inspect_verb, 7, "{}"), *wait = begin(&wait_for_verb, 7, "{\"timeout\":90000}");
    struct pool_worker *worker = read->request->worker;
    settle_after(REQUEST_DEADLINE_MS + DEADLINE_SLACK_MS);
    settle_after(CANCEL_GRACE_MS);
    assert_failed(read, "target_not_responding", "");
    assert_true(worker->handles->killed);
    pretend_death(worker);
    settle();
    assert_int_equal(wait->request->state, REQUEST_DISPATCHED);
}

TEST(a_wait_outlives_any_number_of_kills_and_of_crashes_while_it_is_parked)
{
    struct client *wait = begin(&wait_for_verb, 7, "{}");
    for (int round = 0; round < 10; round++) {
        if (round % 2)
            pool_kill(wait->request->worker, "deadline");
        else
            worker_says(wait->request, "'method':'parked','params':{'id':%d}");
        lose_worker(wait);
        assert_int_equal(wait->request->state, REQUEST_DISPATCHED);
    }
}

TEST(a_cancel_that_comes_too_late_leaves_the_success)
{
    struct client *late = begin(&invoke_verb, 7, "{}"), *timely = begin(&invoke_verb, 8, "{}");
    cancel_request(late->request, CANCEL_BY_CLIENT);
    cancel_request(timely->request, CANCEL_BY_CLIENT);
    assert_null(late->channel.last);
    worker_says(late->request, SUCCESS);
    worker_says(timely->request, "'id':%d,'result':{'error':{'code':'cancelled'}}");
    assert_succeeded(late);
    assert_failed(timely, "cancelled", "refused");
}

TEST(the_reply_of_a_retiring_worker_waits_until_it_is_gone)
{
    struct client *client = begin(&invoke_verb, 7, "{}");
    worker_says(client->request, "'id':%d,'result':{'value':{},'retire':true}");
    settle_after(2 * REQUEST_DEADLINE_MS);
    assert_string_equal(client->request->worker->cause, "modal_call");
    assert_null(client->channel.last);
    lose_worker(client);
    assert_succeeded(client);
    assert_false(json_has(json_get(client->channel.last, "result"), "retire"));
}

TEST(a_snapshot_is_spent_only_in_the_worker_that_took_it)
{
    struct client *snapshot = begin(&snapshot_verb, 7, "{}");
    const struct pool_worker *worker = snapshot->request->worker;
    worker_says(snapshot->request, SUCCESS);
    assert_int_equal(worker->generation, 1);
    struct client *act = begin(&act_verb, 0, "{\"snapshot\":\"1-abc\"}");
    assert_ptr_equal(act->request->worker, worker);
    lose_worker(act);
    assert_failed(begin(&act_verb, 0, "{\"snapshot\":\"1-abc\"}"), "stale_snapshot", "refused");
}

static void assert_release_comes_before(const struct client *next)
{
    const struct request *release = broker.input_held_by;
    assert_int_equal(release->state, REQUEST_DISPATCHED);
    const cJSON *params = json_get(last_sent_to(release->worker), "params");
    assert_string_equal(json_text(params, "verb"), "release");
    assert_string_equal(json_text(json_get(params, "args"), "button"), "left");
    assert_int_equal(next->request->state, REQUEST_STARTED);
    worker_says(release, SUCCESS);
    settle();
    assert_null(broker.ledger.held_input);
    assert_int_equal(next->request->state, REQUEST_DISPATCHED);
}

TEST(a_lost_drags_button_is_released_before_the_next_mutation)
{
    struct client *drag = begin(&drag_verb, 7, "{}");
    worker_says(drag->request, PRESSING);
    assert_true(json_flag(json_get(last_sent_to(drag->request->worker), "params"), "stored"));
    lose_worker(drag);
    assert_int_equal(begin(&inspect_verb, 8, "{}")->request->state, REQUEST_DISPATCHED);
    assert_release_comes_before(begin(&click_verb, 8, "{}"));
}

TEST(a_waiting_mutation_cannot_take_the_worker_that_the_release_needs)
{
    for (DWORD pid = 1; pid < POOL_LIMIT; pid++)
        begin(&scroll_verb, pid, "{}");
    struct client *drag = begin(&drag_verb, 1000, "{}"), *next = begin(&click_verb, 1001, "{}");
    assert_null(next->request->worker);
    worker_says(drag->request, PRESSING);
    lose_worker(drag);
    assert_release_comes_before(next);
}

#define DISPATCH_TEST(name) cmocka_unit_test_setup_teardown(name, open_broker, close_broker)

int main(void)
{
    const struct CMUnitTest tests[] = {
        DISPATCH_TEST(only_what_is_never_repeated_is_stored_before_it_is_sent),
        DISPATCH_TEST(a_mutation_that_cannot_be_stored_is_not_sent),
        DISPATCH_TEST(a_lost_mutation_is_refused_before_its_commit_and_unknown_after),
        DISPATCH_TEST(a_lost_read_is_tried_three_times_and_a_recording_once),
        DISPATCH_TEST(a_missed_deadline_brings_a_cancel_then_a_kill_and_only_then_the_reply),
        DISPATCH_TEST(a_stuck_read_does_not_take_a_mutation_with_it),
        DISPATCH_TEST(a_cancel_that_comes_too_late_leaves_the_success),
        DISPATCH_TEST(the_reply_of_a_retiring_worker_waits_until_it_is_gone),
        DISPATCH_TEST(a_snapshot_is_spent_only_in_the_worker_that_took_it),
        DISPATCH_TEST(a_lost_drags_button_is_released_before_the_next_mutation),
        DISPATCH_TEST(a_waiting_mutation_cannot_take_the_worker_that_the_release_needs),
        DISPATCH_TEST(a_worker_that_overruns_a_long_deadline_is_retired_and_its_waits_move),
        DISPATCH_TEST(a_wait_outlives_any_number_of_kills_and_of_crashes_while_it_is_parked),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
