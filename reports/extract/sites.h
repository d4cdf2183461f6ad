/* The sites that an extract refers to, and their places in the source, numbered as they come. */
#pragma once

#include "reports/figures/simulated/launch_analysis.h"

/* Those of one draft. */
struct site_list {
    ARRAY(uint32_t) sites;
    uint32_t *numbers; /* by the launch's site, counted from 1 */
};

static inline int64_t site_list_add(struct site_list *list, uint32_t site)
{
    if (!list->numbers[site]) {
        ARRAY_PUSH(list->sites, site);
        list->numbers[site] = (uint32_t)list->sites.count;
    }
    return list->numbers[site] - 1;
}

struct site_table {
    const struct launch_analysis *analysis;
    json_t *sites, *places;
    uint32_t *numbers; /* by the launch's site, counted from 1 */
    struct intern place_numbers;
};

struct site_table site_table_new(const struct launch_analysis *analysis);
int64_t site_table_add(struct site_table *table, uint32_t site);
/* Adds the sites of a list, and returns their numbers. */
NEVER_NULL uint32_t *site_table_adopt(struct site_table *table, const struct site_list *list);
/* Sets "sites" and "places", and frees the table. */
void site_table_finish(struct site_table *table, json_t *extract);
