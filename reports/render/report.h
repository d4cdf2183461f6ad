/* The four-part Markdown reports. They word what the JSON holds, and compute nothing. */
#pragma once

#include "reports/render/page.h"

#define ANALYSIS_FILE "analysis.json"
#define ANALYSIS_REPORT "analysis-report.md"
#define COMPARISON_FILE "comparison.json"
#define COMPARISON_REPORT "optimization-comparison.md"

NEVER_NULL char *report_analysis(const json_t *analysis, struct report_style style);
NEVER_NULL char *report_comparison(const json_t *comparison, struct report_style style);

/* Each writes the JSON and its report. */
int report_write_analysis(const char *directory, const json_t *analysis, struct report_style style,
                          struct error *error);
int report_write_comparison(const char *directory, const json_t *comparison, struct report_style style,
                            struct error *error);
