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

struct race {
    const struct relay *relay;
    bool *done; /* by slot: its piece waits to be finished */
    size_t started, finished;
    bool finishing, stopped;
    pthread_mutex_t lock;
    pthread_cond_t slot_freed;
};

/* Called with the lock held. */
static void finish_in_order(struct race *race)
{
    const struct relay *relay = race->relay;

    race->finishing = true;
    while (race->done[race->finished % relay->slots]) {
        pthread_mutex_unlock(&race->lock);
        bool going = relay->finish(relay->context, race->finished);
        pthread_mutex_lock(&race->lock);
        race->stopped |= !going;
        race->done[race->finished++ % relay->slots] = false;
        pthread_cond_broadcast(&race->slot_freed);
    }
    race->finishing = false;
}

static void run_legs(void *context, __attribute__((unused)) size_t thread)
{
    struct race *race = context;
    const struct relay *relay = race->relay;

    pthread_mutex_lock(&race->lock);
    while (!race->stopped && race->started < relay->count) {
        if (race->started - race->finished == relay->slots) {
            pthread_cond_wait(&race->slot_freed, &race->lock);
            continue;
        }
        size_t index = race->started++;
        pthread_mutex_unlock(&race->lock);
        relay->work(relay->context, index);
        pthread_mutex_lock(&race->lock);
        race->done[index % relay->slots] = true;
        if (!race->finishing)
            finish_in_order(race);
    }
    pthread_mutex_unlock(&race->lock);
}

void parallel_relay(const struct relay *relay)
{
    AUTO_FREE bool *done = xcalloc(relay->slots, sizeof(*done));
    struct race race = {relay, done, .lock = PTHREAD_MUTEX_INITIALIZER,
                        .slot_freed = PTHREAD_COND_INITIALIZER};

    parallel_for((size_t)min64((int64_t)relay->count, (int64_t)parallel_threads()), run_legs, &race);
}
