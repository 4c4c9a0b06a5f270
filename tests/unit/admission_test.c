#include "common/win/admission.h"
#include "tests/unit/testing.h"

static const struct token_facts user = {"S-1-5-21-1", 2, INTEGRITY_MEDIUM};

static void check_client(struct token_facts client, enum admission expected, enum error_code code)
{
    struct error error = {0};
    assert_int_equal(admission_of_client(&user, &client, &error), expected);
    assert_int_equal(error.code, code);
}

TEST(the_user_is_admitted_elevated_or_not)
{
    check_client(user, ADMIT_FULLY, ERR_NONE);
    check_client((struct token_facts){"S-1-5-21-1", 2, INTEGRITY_HIGH, .elevated = true}, ADMIT_FULLY, ERR_NONE);
}

TEST(a_sandbox_is_refused)
{
    check_client((struct token_facts){"S-1-5-21-1", 2, 0x1000}, ADMIT_NOBODY, ERR_CLIENT_SANDBOXED);
    check_client((struct token_facts){"S-1-5-21-1", 2, INTEGRITY_MEDIUM, .restricted = true}, ADMIT_NOBODY,
                 ERR_CLIENT_SANDBOXED);
    check_client((struct token_facts){"S-1-5-21-1", 2, INTEGRITY_MEDIUM, .app_container = true}, ADMIT_NOBODY,
                 ERR_CLIENT_SANDBOXED);
}

TEST(of_other_users_and_sessions_only_an_administrator_may_look)
{
    check_client((struct token_facts){"S-1-5-21-2", 2, INTEGRITY_MEDIUM}, ADMIT_NOBODY, ERR_ACCESS_DENIED);
    check_client((struct token_facts){"S-1-5-21-1", 3, INTEGRITY_MEDIUM}, ADMIT_NOBODY, ERR_ACCESS_DENIED);
    check_client((struct token_facts){"S-1-5-21-2", 0, INTEGRITY_HIGH, .elevated = true}, ADMIT_STATUS_ONLY,
                 ERR_ACCESS_DENIED);
}

TEST(nobody_gains_integrity_through_the_broker)
{
    struct error error;
    const struct token_facts high = {"S-1-5-21-1", 2, INTEGRITY_HIGH};
    assert_int_equal(admission_of_client(&high, &user, &error), ADMIT_NOBODY);
}

TEST(a_client_trusts_only_its_own_users_unsandboxed_server)
{
    struct error error;
    assert_true(admission_of_server(&user, &user, &error));
    assert_false(admission_of_server(&user, &(struct token_facts){"S-1-5-21-2", 2, INTEGRITY_MEDIUM}, &error));
    assert_false(admission_of_server(&user, &(struct token_facts){"S-1-5-21-1", 2, 0x1000}, &error));
}

TEST(no_broker_starts_in_session_0_or_a_sandbox)
{
    struct error error;
    assert_true(admission_may_start_broker(&user, &error));
    assert_false(admission_may_start_broker(&(struct token_facts){"S-1-5-21-1", 0, INTEGRITY_HIGH}, &error));
    assert_false(admission_may_start_broker(&(struct token_facts){"S-1-5-21-1", 2, 0x1000}, &error));
    assert_int_equal(error.code, ERR_CLIENT_SANDBOXED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_user_is_admitted_elevated_or_not),
        cmocka_unit_test(a_sandbox_is_refused),
        cmocka_unit_test(of_other_users_and_sessions_only_an_administrator_may_look),
        cmocka_unit_test(nobody_gains_integrity_through_the_broker),
        cmocka_unit_test(a_client_trusts_only_its_own_users_unsandboxed_server),
        cmocka_unit_test(no_broker_starts_in_session_0_or_a_sandbox),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
