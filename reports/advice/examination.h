/* What a timeline rule looks at, what it finds, and the steps that many such rules share. */
#pragma once

#include "collectors/capture/access.h"
#include "common/formats/wording.h"
#include "reports/replay/predictor.h"
#include "reports/result/thresholds.h"

struct examination {
    const struct launch_analysis *analysis;
    const struct timeline *timeline;
    const struct capture_context *context;
    const char *rule;
    unsigned subject;                  /* from 0, for a rule that can find several things */
    const struct predictor *predictor; /* NULL where nothing can be predicted */
};

/* What one more buffer takes of a unit's memory. */
struct demand {
    enum space space;
    int64_t bytes, free;
};

struct finding {
    int64_t cycles;        /* at stake on the critical path */
    int64_t occurrences;   /* that finding_add() has added */
    struct ref place;      /* the instruction to look at, or NO_REF */
    struct interval range; /* one stretch of time that shows it */
    json_t *values;        /* for the texts; already an empty object */
    json_t *units;         /* NULL for the place's unit and those that behave like it */
    bool inferred;         /* it rests on an inferred edge */
    bool unseen_layout;    /* it rests on operands whose layout no real dump has shown */
    const char *missing;   /* the code of evidence that no timeline holds, or NULL */
    const char *variant;   /* the texts "<variant>.<part>" replace the rule's own where they exist; or NULL */

    /* The advice as an edit, which starts empty. Its gain then decides whether it is given, and its rank. */
    struct scenario edit;
    bool repeats;         /* the plan may make the edit more than once */
    struct demand demand; /* of the edit, where the addresses and the memory's size are known; else zeros */
    bool bounds; /* the edit takes away all that the advice could, so its gain is only an upper bound */
};

/* Leaves `cycles` at 0 and `edit` empty if there is nothing to find. */
typedef void timeline_detector(struct finding *finding, const struct examination *examination);

double threshold(const struct examination *examination, const char *key);
const struct site *site_numbered(const struct examination *examination, uint32_t number);
double share_of_span(const struct examination *examination, int64_t cycles);
void finding_drop(struct finding *finding);
/* Drops the finding unless its stake is over the rule's "share" of the span. */
void require_share(struct finding *finding, const struct examination *examination);
/* The site of a step in which work executes, else NULL. */
const struct site *step_work(const struct examination *examination, const struct path_step *step);
/* "file:line (NAME)", or "NAME at PC 0x..." without debug information, as a notice. */
json_t *cite(const struct examination *examination, struct ref ref);
/* Adds one occurrence to the stake. The largest becomes the finding's place. Returns whether this one did. */
bool finding_add(struct finding *finding, int64_t cycles, struct ref place, struct interval range);

typedef bool site_test(const struct examination *examination, uint32_t site);
/*
 * Stakes the path's cycles at the sites that pass, and points at the costliest of them. The edit removes
 * those sites, as a bound.
 */
void finding_from_sites(struct finding *finding, const struct examination *examination, site_test *passes);
/* True for an Ascend 950, by its name or by its instructions. */
bool runs_on_a5(const struct examination *examination);
