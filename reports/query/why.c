#include "reports/query/why.h"

#include "common/formats/wording.h"
#include "reports/figures/simulated/places.h"

struct chain {
    const struct opened_unit *unit;
    struct schedule schedule;
};

/* From one instruction back to the work that it waited for, across the waits and signals in between. */
struct link {
    uint32_t to;      /* NO_INDEX if nothing came before */
    uint32_t through; /* the node whose edge says most */
    struct last_edge edge;
    int64_t unexplained, queued;
};

static int weight_of(const struct last_edge *edge)
{
    return edge->kind == RELEASE_PIPE ? 0 : edge->kind == RELEASE_ISSUE ? 1 : 2;
}

/* It stops short where a pause has no cause, since whatever lies beyond did not decide the time. */
static struct link link_from(const struct schedule *schedule, uint32_t node)
{
    struct link link = {node, node, schedule_last_edge(schedule, node)};

    do {
        struct last_edge edge = schedule_last_edge(schedule, link.to);

        link.unexplained = edge.resumed - edge.ready;
        if (link.unexplained > LONGEST_LATENCY)
            return link;
        if (weight_of(&edge) > weight_of(&link.edge)) {
            link.edge = edge;
            link.through = link.to;
        }
        link.to = edge.from;
    } while (link.to != NO_INDEX && !site_is_work(node_site(schedule->graph, link.to)));
    link.unexplained = 0;
    return link;
}

static bool only_queues(const struct link *link)
{
    return link->edge.kind == RELEASE_PIPE && link->to != NO_INDEX && !link->unexplained;
}

/* Work that ran without a break is one link. */
static struct link next_link(const struct schedule *schedule, uint32_t node)
{
    struct link link = link_from(schedule, node);

    for (struct link next = link; only_queues(&next); next = link_from(schedule, next.to)) {
        link.to = next.to;
        link.queued++;
    }
    return link;
}

static json_t *describe(const struct chain *chain, uint32_t node)
{
    if (node == NO_INDEX)
        return NULL;
    const struct graph *graph = chain->schedule.graph;
    const struct instruction *instruction = recorded(graph, node);
    json_t *place = describe_place(chain->unit->analysis, ref_of(graph, node),
                                   (struct interval){instruction->start, instruction->end});

    json_object_del(place, "file");
    JSON_SET(place, "id", opened_id(chain->unit, ref_of(graph, node)));
    return place;
}

static const char *cause_of(const struct link *link)
{
    if (link->unexplained)
        return "unexplained";
    if (link->to == NO_INDEX)
        return "start";
    const char *kind = edge_kind_name(link->edge.hold, link->edge.kind);
    return same(kind, "pipe") ? "queue" : kind;
}

static json_t *describe_step(const struct chain *chain, uint32_t node, const struct link *link,
                             json_t *notices)
{
    json_auto_t *waiter = describe(chain, node);
    json_auto_t *through = describe(chain, link->through);
    json_t *awaited = link->unexplained ? NULL : describe(chain, link->to);
    bool inferred = awaited && link->edge.hold && link->edge.hold->inferred;
    AUTO_FREE char *code = xasprintf("why.%s", cause_of(link));
    json_t *values = awaited ? json_copy(awaited) : json_object();

    JSON_SET(values, "waiter", cite_site(waiter));
    JSON_SET(values, "through", cite_site(through));
    JSON_SET(values, "awaited", cite_site(awaited));
    JSON_SET(values, "count", link->unexplained ? link->unexplained : link->queued);
    json_t *notice = notice_new(code, values);
    JSON_PUSH(notices, inferred ? NOTICE("why.inferred", FIELD("sentence", notice)) : notice);
    return OBJECT(FIELD("id", json_share(waiter, "id")), FIELD("cause", cause_of(link)),
                  FIELD("waited_for", awaited), FIELD("inferred", inferred),
                  FIELD("unexplained_cycles", link->unexplained));
}

static json_t *describe_subject(struct opened *opened, const struct chain *chain, uint32_t node,
                                json_t *notices)
{
    struct ref ref = ref_of(chain->schedule.graph, node);
    json_t *subject = describe(chain, node);
    struct opened_unit *unit = opened_find(opened, json_get_int(subject, "id"));
    int64_t slack = opened_slack(opened, unit, ref.index);
    int64_t idle = idle_before(&unit->analysis->timeline, ref);
    bool on_path = opened_on_path(unit, ref.index);

    JSON_SET(subject, "slack", json_from_count(slack));
    JSON_SET(subject, "on_path", on_path);
    json_t *values = json_copy(subject);
    JSON_SET(values, "at", cite_site(subject));
    JSON_PUSH(notices, notice_new("why.ran", values));
    if (idle > HAND_OVER && site_is_work(node_site(chain->schedule.graph, node)))
        JSON_PUSH(notices, NOTICE("why.idle", FIELD("cycles", idle)));
    if (slack >= 0)
        JSON_PUSH(notices, NOTICE(on_path ? "why.on-path" : "why.slack", FIELD("cycles", slack)));
    return subject;
}

json_t *why(struct opened *opened, const struct subject *subject, int64_t steps, struct error *error)
{
    int64_t id = subject_find(opened, subject, error);
    const struct opened_unit *unit = opened_find(opened, id);
    const struct variation unchanged = {0};

    if (!unit)
        return NULL;
    const struct graph *graph = opened_graph(opened, unit);
    uint32_t node = graph->bases[unit->track] + (uint32_t)(id - unit->first_id);
    if (!site_is_queued(node_site(graph, node)) || unit->analysis->launch->times_unsound) {
        error_set(error, ERROR_INPUT, "the capture does not show what that instruction waited for: %s",
                  unit->analysis->launch->times_unsound
                      ? "its times are unsound, as `msimctl analyze` explains"
                      : "it runs on no pipe of its own, so ask about its VF");
        return NULL;
    }
    struct chain chain = {unit};
    json_t *answer = opened_standing(opened);
    json_t *notices = json_array();
    schedule_run(&chain.schedule, graph, &unchanged);
    JSON_SET(answer, "launch", unit->launch);
    JSON_SET(answer, "instruction", describe_subject(opened, &chain, node, notices));
    JSON_SET(answer, "steps", json_array());
    for (; node != NO_INDEX && steps > 0; steps--) {
        struct link link = next_link(&chain.schedule, node);
        JSON_PUSH(json_get(answer, "steps"), describe_step(&chain, node, &link, notices));
        node = link.unexplained ? NO_INDEX : link.to;
    }
    JSON_SET(answer, "next_id", node == NO_INDEX ? NULL : JSON(opened_id(unit, ref_of(graph, node))));
    if (node != NO_INDEX)
        JSON_PUSH(notices, NOTICE("why.more", FIELD("id", json_share(answer, "next_id"))));
    JSON_SET(answer, "sentences", wording_in_english(notices));
    JSON_SET(answer, "notices", notices);
    schedule_free(&chain.schedule);
    return answer;
}
