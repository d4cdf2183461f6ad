#include "common/base/parallel.h"

#include "common/base/quantity.h"

#include <pthread.h>
#include <sched.h>

struct crew {
    size_t count, next;
    void (*work)(void *context, size_t index);
    void *context;
};

size_t parallel_threads(void)
{
    const char *wish = getenv("MSIM_THREADS");
    cpu_set_t cores;
    int64_t count = sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;

    if (wish)
        parse_integer(&count, wish, 1, INT32_MAX);
    return (size_t)min64(count, THREAD_LIMIT);
}

static void *take_turns(void *argument)
{
    struct crew *crew = argument;

    for (size_t index; (index = __atomic_fetch_add(&crew->next, 1, __ATOMIC_RELAXED)) < crew->count;)
        crew->work(crew->context, index);
    return NULL;
}

void parallel_for(size_t count, void (*work)(void *context, size_t index), void *context)
{
    struct crew crew = {count, 0, work, context};
    pthread_t helpers[THREAD_LIMIT];
    size_t wanted = count > 1 ? (size_t)min64((int64_t)count, (int64_t)parallel_threads()) - 1 : 0;
    size_t started = 0;

    /* A thread that cannot be had only leaves more for the others. */
    while (started < wanted && pthread_create(&helpers[started], NULL, take_turns, &crew) == 0)
        started++;
    take_turns(&crew);
    while (started)
        pthread_join(helpers[--started], NULL);
}

void parallel_for_large(size_t instructions, size_t count, void (*work)(void *context, size_t index),
                        void *context)
{
    enum { WORTH_THREADS = 20000 };

    if (instructions >= WORTH_THREADS)
        parallel_for(count, work, context);
    for (size_t i = 0; instructions < WORTH_THREADS && i < count; i++)
        work(context, i);
}

struct relay_state {
    const struct relay *relay;
    bool *done; /* by slot: its piece waits to be finished */
    size_t started, finished;
    bool finishing, stopped;
    pthread_mutex_t lock;
    pthread_cond_t slot_freed;
};

/* Called with the lock held. */
static void finish_in_order(struct relay_state *state)
{
    const struct relay *relay = state->relay;

    state->finishing = true;
    while (state->done[state->finished % relay->slots]) {
        pthread_mutex_unlock(&state->lock);
        bool going = relay->finish(relay->context, state->finished);
        pthread_mutex_lock(&state->lock);
        state->stopped |= !going;
        state->done[state->finished++ % relay->slots] = false;
        pthread_cond_broadcast(&state->slot_freed);
    }
    state->finishing = false;
}

static void take_pieces(void *context, __attribute__((unused)) size_t thread)
{
    struct relay_state *state = context;
    const struct relay *relay = state->relay;

    pthread_mutex_lock(&state->lock);
    while (!state->stopped && state->started < relay->count) {
        if (state->started - state->finished == relay->slots) {
            pthread_cond_wait(&state->slot_freed, &state->lock);
            continue;
        }
        size_t index = state->started++;
        pthread_mutex_unlock(&state->lock);
        relay->work(relay->context, index);
        pthread_mutex_lock(&state->lock);
        state->done[index % relay->slots] = true;
        if (!state->finishing)
            finish_in_order(state);
    }
    pthread_mutex_unlock(&state->lock);
}

void parallel_relay(const struct relay *relay)
{
    AUTO_FREE bool *done = xcalloc(relay->slots, sizeof(*done));
    struct relay_state state = {relay, done, .lock = PTHREAD_MUTEX_INITIALIZER,
                                .slot_freed = PTHREAD_COND_INITIALIZER};

    parallel_for((size_t)min64((int64_t)relay->count, (int64_t)parallel_threads()), take_pieces, &state);
}
