/* A unit that takes its order from a precedent gets what it would have worked out itself. */
#include "tests/unit/reports/made_kernel.h"
#include "tests/unit/reports/random_kernel.h"

enum { KERNELS = 20000 };

static void move_bytes(struct bytes *bytes, int by)
{
    bytes->from += by;
    bytes->to += by;
}

/* Unit 2 runs unit 1's program one call later, on other global memory. Sometimes one call differs. */
static struct kernel with_second_unit(struct kernel kernel, uint64_t *seed)
{
    struct call *copies = kernel.calls[2] + 1;
    int shift = (int)random_below(seed, 3) * 10;

    kernel.calls[2][0] = (struct call){CALL_GONE, PIPE_SCALAR};
    kernel.count[2] = kernel.count[1] + 1;
    for (int i = 0; i < kernel.count[1]; i++) {
        kernel.calls[1][i].line = i + 1;
        copies[i] = kernel.calls[1][i];
        move_bytes(&copies[i].read, copies[i].read.space == SPACE_GLOBAL ? shift : 0);
        move_bytes(&copies[i].written, copies[i].written.space == SPACE_GLOBAL ? shift : 0);
    }
    struct call *odd = &copies[random_below(seed, kernel.count[1])];
    int64_t change = random_below(seed, 8);
    move_bytes(&odd->read, change == 0 ? 5 : 0);
    move_bytes(&odd->written, change == 1 ? 5 : 0);
    odd->id += change == 2;
    odd->unknown = change == 3;
    return kernel;
}

static char *results_of(const struct kernel *kernel)
{
    const struct sync_audit *audit = audit_of(kernel);
    const struct unit_sync *unit = &audit->units[2];
    struct text out = {0};

    text_addf(&out, "proven %d, blind %u, %lld pairs, %lld barriers, %zu handshakes;", unit->proven,
              unit->blind_spots, (long long)unit->needless.pairs, (long long)unit->needless.barriers,
              unit->needless.handshakes);
    ARRAY_EACH (index, unit->needless.instructions)
        text_addf(&out, " needless %u", *index);
    ARRAY_EACH (index, unit->needless.barriers_before)
        text_addf(&out, " barrier before %u", *index);
    ARRAY_EACH (need, unit->needs.list)
        text_addf(&out, " %u needs %u%s", need->later, need->earlier, need->reuses ? " to reuse" : "");
    for (enum hazard_kind kind = 0; kind <= HAZARD_NO_BARRIER; kind++) {
        int64_t count = 0;
        ARRAY_EACH (hazard, audit->hazards.list)
            count += hazard->kind == kind ? hazard->count : 0;
        text_addf(&out, " %lld", (long long)count);
    }
    return text_take(&out);
}

TEST(the_same_lines_give_the_results_of_lines_of_its_own)
{
    uint64_t seed = 3;
    int with_needless = 0;

    for (int i = 0; i < KERNELS; i++) {
        struct kernel first = random_kernel(&seed);

        if (!first.count[1] || first.count[1] == MOST_CALLS)
            continue;
        struct kernel kernel = with_second_unit(first, &seed);
        AUTO_FREE char *shared = results_of(&kernel);
        /* Units with the same lines may be twins, whose equal stores are no race. */
        if (audited.audit.duplicate_stores)
            continue;
        for (int call = 0; call < kernel.count[2]; call++)
            kernel.calls[2][call].line = 0;
        AUTO_FREE char *own = results_of(&kernel);
        assert_string_equal(shared, own);
        with_needless += strstr(own, "needless") != NULL;
    }
    assert_true(with_needless > KERNELS / 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_same_lines_give_the_results_of_lines_of_its_own, audited_free),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
