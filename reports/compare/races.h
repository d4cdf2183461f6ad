/* Races that the candidate has and the baseline lacks. Removing a needed flag makes a kernel faster. */
#pragma once

#include "reports/compare/ruling.h"
#include "reports/compare/sides.h"

/* Call it once the figures are judged, so that the reasons show what the race has gained. */
void races_judge(struct ruling *ruling, const struct sides *sides);
/* Dropping a needed flag mends no bottleneck. So with a confirmed race, no launch gets credit. */
void races_withhold_credit(const json_t *new_races, json_t *launches);
