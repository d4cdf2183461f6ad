#include "reports/extract/sites.h"

#include "reports/figures/simulated/places.h"

struct site_table site_table_new(const struct launch_analysis *analysis)
{
    return (struct site_table){analysis, json_array(), json_array(),
                               xcalloc(analysis->launch->sites.count, sizeof(uint32_t))};
}

static int64_t place_number(struct site_table *table, const json_t *site)
{
    if (!json_get(site, "location"))
        return -1;
    uint32_t number = intern_add(&table->place_numbers, slice_of(json_get_text(site, "location")));
    if (number == json_array_size(table->places))
        JSON_PUSH(table->places,
                  json_pack("[oo]", json_share(site, "location"), json_share(site, "excerpt")));
    return number;
}

int64_t site_table_add(struct site_table *table, uint32_t site)
{
    if (!table->numbers[site]) {
        json_auto_t *described = describe_site(table->analysis, &table->analysis->launch->sites.items[site]);
        JSON_PUSH(table->sites, json_pack("[ooo]", json_share(described, "instruction"),
                                          json_share(described, "pc"), JSON(place_number(table, described))));
        table->numbers[site] = (uint32_t)json_array_size(table->sites);
    }
    return table->numbers[site] - 1;
}

uint32_t *site_table_adopt(struct site_table *table, const struct site_list *list)
{
    uint32_t *numbers = xcalloc(list->sites.count, sizeof(*numbers));

    for (size_t i = 0; i < list->sites.count; i++)
        numbers[i] = (uint32_t)site_table_add(table, list->sites.items[i]);
    return numbers;
}

void site_table_finish(struct site_table *table, json_t *extract)
{
    JSON_SET(extract, "sites", table->sites);
    JSON_SET(extract, "places", table->places);
    free(table->numbers);
    intern_free(&table->place_numbers);
}
