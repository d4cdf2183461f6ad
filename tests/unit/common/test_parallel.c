/* The order and the slots that a relay promises, on any number of threads. */
#include "common/base/memory.h"
#include "common/base/parallel.h"
#include "tests/unit/unit.h"

enum { PIECES = 3000, MOST_SLOTS = 7 };

struct log {
    size_t slots, stop_at;
    size_t owners[MOST_SLOTS]; /* the piece that has each slot, plus 1 */
    size_t worked, finished, faults;
};

static void work(void *context, size_t index)
{
    struct log *log = context;

    if (__atomic_exchange_n(&log->owners[index % log->slots], index + 1, __ATOMIC_SEQ_CST))
        __atomic_fetch_add(&log->faults, 1, __ATOMIC_SEQ_CST);
    __atomic_fetch_add(&log->worked, 1, __ATOMIC_SEQ_CST);
}

static bool finish(void *context, size_t index)
{
    struct log *log = context;

    if (__atomic_exchange_n(&log->owners[index % log->slots], 0, __ATOMIC_SEQ_CST) != index + 1 ||
        index != log->finished++)
        __atomic_fetch_add(&log->faults, 1, __ATOMIC_SEQ_CST);
    return index != log->stop_at;
}

static struct log run(const char *threads, size_t count, size_t slots, size_t stop_at)
{
    struct log log = {slots, stop_at};

    setenv("MSIM_THREADS", threads, 1);
    parallel_relay(&(struct relay){count, slots, work, finish, &log});
    assert_int_equal(log.faults, 0);
    assert_int_equal(log.worked, log.finished);
    return log;
}

static const char *const thread_counts[] = {"1", "2", "16"};

TEST(pieces_are_finished_in_order_and_never_share_a_slot)
{
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        assert_int_equal(run(thread_counts[i], 0, 1, SIZE_MAX).finished, 0);
        for (size_t slots = 1; slots <= MOST_SLOTS; slots += 3)
            assert_int_equal(run(thread_counts[i], PIECES, slots, SIZE_MAX).finished, PIECES);
    }
}

TEST(after_a_stop_only_the_pieces_that_had_started_are_finished)
{
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++)
        assert_in_range(run(thread_counts[i], PIECES, MOST_SLOTS, 99).finished, 100, 99 + MOST_SLOTS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_are_finished_in_order_and_never_share_a_slot),
        cmocka_unit_test(after_a_stop_only_the_pieces_that_had_started_are_finished),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
