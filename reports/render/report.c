#include "reports/render/report.h"

#include "common/files.h"

static int write_pair(const char *directory, const char *data_name, const json_t *data,
                      const char *report_name, const char *report, struct error *error)
{
    AUTO_FREE char *data_path = path_join(directory, data_name);
    AUTO_FREE char *report_path = path_join(directory, report_name);

    return json_write_file(data_path, data, error) < 0 ? -1
                                                       : file_write(report_path, slice_of(report), error);
}

int report_write_analysis(const char *directory, const json_t *analysis, struct report_style style,
                          struct error *error)
{
    AUTO_FREE char *report = report_analysis(analysis, style);

    return write_pair(directory, ANALYSIS_FILE, analysis, ANALYSIS_REPORT, report, error);
}

int report_write_comparison(const char *directory, const json_t *comparison, struct report_style style,
                            struct error *error)
{
    AUTO_FREE char *report = report_comparison(comparison, style);

    return write_pair(directory, COMPARISON_FILE, comparison, COMPARISON_REPORT, report, error);
}
