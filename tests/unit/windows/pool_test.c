/* The pool's decisions, at times that the test chooses. */
#include "common/protocol/limits.h"
#include "service/turns/turns.h"
#include "tests/unit/windows/pretend_host.h"

static struct pool pool;
static int64_t now;
static int burials;

static void on_burial(struct pool_worker *worker)
{
    assert_true(worker->exited);
    burials++;
}

static int start_afresh(void **state)
{
    (void)state;
    pool = (struct pool){.host = &pretend_host, .watchdogs = true};
    now = 1000000;
    burials = 0;
    return 0;
}

static struct pool_worker *acquire(DWORD pid, enum pool_rank rank)
{
    struct pool_worker *worker;
    struct error error;
    assert_true(pool_acquire(&pool, (struct pool_need){.target.pid = pid, .rank = rank}, now, &worker, &error));
    return worker;
}

static struct pool_worker *acquire_ready(DWORD pid, enum pool_rank rank)
{
    struct pool_worker *worker = acquire(pid, rank);
    assert_non_null(worker);
    if (worker->state == POOL_STARTING)
        pretend_greeting(worker, PROTOCOL_VERSION, now);
    assert_int_equal(worker->state, POOL_READY);
    return worker;
}

static void tend_after(int64_t ms)
{
    now += ms;
    pool_tend(&pool, now);
}

static int count_staying(void)
{
    int count = 0;
    for (const struct pool_worker *worker = pool.workers; worker; worker = worker->next)
        count += worker->state != POOL_LEAVING;
    return count;
}

TEST(a_target_keeps_its_worker_and_a_recording_gets_its_own)
{
    struct pool_worker *first = acquire_ready(7, POOL_FOR_HOLDER);
    assert_ptr_equal(acquire(7, POOL_FOR_ANYONE), first);
    assert_int_equal(first->requests, 2);
    assert_ptr_not_equal(acquire_ready(8, POOL_FOR_HOLDER), first);
    struct pool_worker *recorder = acquire_ready(0, POOL_FOR_HOLDER);
    assert_ptr_not_equal(acquire_ready(0, POOL_FOR_HOLDER), recorder);
    assert_ptr_equal(pool_acquire_generation(&pool, first->generation), first);
    assert_null(pool_acquire_generation(&pool, recorder->generation));
}

TEST(the_spare_is_taken_and_replaced_a_little_later)
{
    tend_after(0);
    struct pool_worker *spare = pool.workers;
    pretend_greeting(spare, PROTOCOL_VERSION, now);
    assert_true(pool_wake_time(&pool) == TURN_NEVER);
    assert_ptr_equal(acquire(7, POOL_FOR_ANYONE), spare);
    tend_after(0);
    assert_int_equal(count_staying(), 1);
    tend_after(pool_wake_time(&pool) - now);
    assert_int_equal(count_staying(), 2);
}

TEST(the_last_slot_is_the_holders)
{
    for (DWORD pid = 1; pid < POOL_LIMIT; pid++)
        acquire_ready(pid, POOL_FOR_ANYONE);
    assert_null(acquire(100, POOL_FOR_ANYONE));
    acquire_ready(100, POOL_FOR_HOLDER);
    assert_null(acquire(101, POOL_FOR_HOLDER));
    assert_non_null(acquire(1, POOL_FOR_ANYONE));
}

TEST(a_release_may_exceed_the_limit_until_it_is_done)
{
    for (DWORD pid = 1; pid <= POOL_LIMIT; pid++)
        acquire_ready(pid, POOL_FOR_HOLDER);
    struct pool_worker *extra = acquire_ready(0, POOL_FOR_RELEASE);
    assert_null(acquire(100, POOL_FOR_HOLDER));
    pool_release(extra, now);
    assert_true(pool_wake_time(&pool) <= now);
    tend_after(0);
    assert_int_equal(extra->state, POOL_LEAVING);
    assert_int_equal(count_staying(), POOL_LIMIT);
}

TEST(the_longest_idle_worker_without_a_snapshot_goes_first)
{
    struct pool_worker *idle[POOL_IDLE_LIMIT + 1];
    for (DWORD i = 0; i <= POOL_IDLE_LIMIT; i++) {
        idle[i] = acquire_ready(i + 1, POOL_FOR_ANYONE);
        pool_release(idle[i], now + i);
    }
    idle[0]->snapshots_expire = now + SNAPSHOT_LIFETIME_MS;
    tend_after(0);
    assert_int_equal(idle[1]->state, POOL_LEAVING);
    assert_false(idle[1]->handles->killed);
    assert_int_equal(count_staying(), POOL_IDLE_LIMIT);
}

TEST(a_busy_owner_leaves_slots_for_the_others)
{
    for (DWORD pid = 1; pid <= POOL_BUSY_OWNER_LIMIT; pid++)
        acquire_ready(pid, POOL_FOR_BUSY_OWNER);
    assert_null(acquire(1000, POOL_FOR_BUSY_OWNER));
    assert_non_null(acquire(1000, POOL_FOR_ANYONE));
}

TEST(a_retired_worker_serves_its_snapshots_and_is_then_killed)
{
    struct pool_worker *old = acquire_ready(7, POOL_FOR_HOLDER);
    old->snapshots_expire = now + SNAPSHOT_LIFETIME_MS;
    pool_retire(old, "modal_call");
    pool_release(old, now);
    tend_after(0);
    assert_ptr_not_equal(acquire_ready(7, POOL_FOR_ANYONE), old);
    assert_ptr_equal(pool_acquire_generation(&pool, old->generation), old);
    old->snapshots_expire = 0;
    pool_release(old, now);
    tend_after(0);
    assert_string_equal(old->cause, "modal_call");
}

TEST(a_target_waits_until_its_killed_worker_is_gone_and_read_to_the_end)
{
    struct pool_worker *old = acquire_ready(7, POOL_FOR_HOLDER);
    int64_t generation = old->generation;
    pool_kill(old, "deadline");
    assert_null(acquire(7, POOL_FOR_HOLDER));
    pool_note_exit(old, "crashed");
    tend_after(0);
    assert_int_equal(burials, 0);
    assert_null(acquire(7, POOL_FOR_HOLDER));
    assert_string_equal(old->cause, "deadline");

    old->connected = false;
    tend_after(0);
    assert_int_equal(burials, 1);
    assert_int_not_equal(acquire_ready(7, POOL_FOR_HOLDER)->generation, generation);
}

TEST(a_condemned_worker_lives_until_its_mutation_ends)
{
    struct pool_worker *worker = acquire_ready(7, POOL_FOR_HOLDER);
    worker->mutations = 1;
    pool_condemn(worker, "deadline");
    assert_false(worker->handles->killed);
    assert_ptr_not_equal(acquire_ready(7, POOL_FOR_ANYONE), worker);
    worker->mutations = 0;
    pool_release(worker, now);
    assert_true(worker->handles->killed);
}

static void fail_a_start(void)
{
    struct pool_worker *worker = acquire(7, POOL_FOR_HOLDER);
    assert_non_null(worker);
    pool_note_exit(worker, "start_failed");
    tend_after(0);
}

TEST(failed_starts_back_off_and_then_spend_the_budget)
{
    for (int64_t backoff = 50; backoff <= 100; backoff *= 2) {
        fail_a_start();
        assert_null(acquire(7, POOL_FOR_HOLDER));
        assert_int_equal(pool_wake_time(&pool), now + backoff);
        now += backoff;
    }
    fail_a_start();
    struct pool_worker *worker;
    struct error error;
    assert_false(pool_acquire(&pool, (struct pool_need){.target.pid = 7}, now + 9999, &worker, &error));
    assert_int_equal(error.code, ERR_WORKER_UNAVAILABLE);
    now += 10000;
    acquire_ready(7, POOL_FOR_HOLDER);
    assert_int_equal(pool.failed_starts, 0);
}

TEST(a_silent_or_foreign_worker_is_killed)
{
    struct pool_worker *silent = acquire(7, POOL_FOR_HOLDER), *foreign = acquire(8, POOL_FOR_HOLDER);
    pretend_greeting(foreign, PROTOCOL_VERSION + 1, now);
    assert_string_equal(foreign->cause, "wrong_version");
    tend_after(HANDSHAKE_MS - 1);
    assert_false(silent->handles->killed);
    tend_after(1);
    assert_true(silent->handles->killed);
    assert_string_equal(silent->cause, "handshake_timeout");
}

TEST(an_idle_worker_is_dismissed_and_killed_if_it_lingers)
{
    struct pool_worker *idle = acquire_ready(7, POOL_FOR_HOLDER), *busy = acquire_ready(8, POOL_FOR_HOLDER);
    pool_release(idle, now);
    tend_after(SNAPSHOT_LIFETIME_MS - 1);
    assert_true(idle->connected);
    tend_after(1);
    assert_false(idle->connected);
    assert_false(idle->handles->killed);
    tend_after(CANCEL_GRACE_MS);
    assert_string_equal(idle->cause, "slow_to_exit");
    assert_int_equal(busy->state, POOL_READY);
}

TEST(a_closing_pool_waits_for_busy_workers_and_starts_no_spare)
{
    struct pool_worker *worker = acquire_ready(7, POOL_FOR_HOLDER);
    pool.closing = true;
    tend_after(1000);
    assert_int_equal(worker->state, POOL_READY);
    pool_release(worker, now);
    tend_after(0);
    assert_false(worker->connected);
    pretend_death(worker);
    assert_null(worker->cause);
    tend_after(0);
    assert_null(pool.workers);
}

#define POOL_TEST(name) cmocka_unit_test_setup(name, start_afresh)

int main(void)
{
    const struct CMUnitTest tests[] = {
        POOL_TEST(a_target_keeps_its_worker_and_a_recording_gets_its_own),
        POOL_TEST(the_spare_is_taken_and_replaced_a_little_later),
        POOL_TEST(the_last_slot_is_the_holders),
        POOL_TEST(a_release_may_exceed_the_limit_until_it_is_done),
        POOL_TEST(a_target_waits_until_its_killed_worker_is_gone_and_read_to_the_end),
        POOL_TEST(a_condemned_worker_lives_until_its_mutation_ends),
        POOL_TEST(failed_starts_back_off_and_then_spend_the_budget),
        POOL_TEST(a_silent_or_foreign_worker_is_killed),
        POOL_TEST(an_idle_worker_is_dismissed_and_killed_if_it_lingers),
        POOL_TEST(a_closing_pool_waits_for_busy_workers_and_starts_no_spare),
        POOL_TEST(the_longest_idle_worker_without_a_snapshot_goes_first),
        POOL_TEST(a_busy_owner_leaves_slots_for_the_others),
        POOL_TEST(a_retired_worker_serves_its_snapshots_and_is_then_killed),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
