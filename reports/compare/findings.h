/* What became of the baseline's findings. */
#pragma once

#include "reports/result/summary.h"

/* The candidate's findings, with the "status" remaining or new, then the baseline's that are eliminated. */
json_t *findings_compare(struct launch_list baseline, struct launch_list candidate);
/*
 * For each finding of the baseline, the figure that its advice should move: rows of {"rule", "figure",
 * "falls", "happened"}, with the figure's row of `figures`. "happened" is null where a side did not collect
 * the figure.
 */
json_t *findings_predictions(struct launch_list baseline, const json_t *figures);
/* Says of each of those predictions whether the changes that were seen follow its advice. */
void findings_credit(json_t *predictions, const json_t *changes);
/* For a compared launch whose candidate is unsound: it has eliminated nothing, and no advice has worked. */
void findings_withhold_credit(json_t *launch);
