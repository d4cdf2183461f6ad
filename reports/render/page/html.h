/* One self-contained HTML file, which holds both languages. reports/web/ has its styles and scripts. */
#pragma once

#include "reports/render/page/html_dialect.h"

/*
 * `bodies` are by language, and each has an <h1>. Steals `data`, an object that scripts can read; it gets the
 * words whose codes start with `words_prefix`. `module` and `css` name files of reports/web.
 */
NEVER_NULL char *html_application(char *const bodies[2], struct report_style style, json_t *data,
                                  const char *words_prefix, const char *module, const char *css);
/* A report's scripts with their data, which is most of the page. Steals `views`, which may be NULL. */
NEVER_NULL char *html_report_scripts(json_t *views);
/* `has_views` tells whether those scripts were given any. */
NEVER_NULL char *html_report(char *const bodies[2], struct report_style style, const char *scripts,
                             bool has_views);
