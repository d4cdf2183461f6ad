#include "reports/render/page/html.h"
#include "common/base/resource.h"
#include "reports/render/page/script_json.h"
#include "reports/render/page/scripts.h"

static const char *asset(const char *name)
{
    AUTO_FREE char *path = xasprintf("reports/web/%s", name);

    return resource_find(path)->contents.data;
}

/* Steals `data`. */
static char *compose_scripts(json_t *data, const char *words_prefix, const char *const *modules, size_t count)
{
    json_auto_t *all = data;
    json_t *words = json_object();
    struct text out = {0};

    wording_add_starting_with(words, "cause.");
    wording_add_starting_with(words, "legend.");
    wording_add_starting_with(words, "viewer.");
    if (words_prefix)
        wording_add_starting_with(words, words_prefix);
    JSON_SET(all, "words", words);
    text_add(&out, "<script id=\"data\" type=\"application/json\">");
    script_json_add(&out, all);
    text_add(&out, "\n</script>\n");
    scripts_add(&out, modules, count);
    return text_take(&out);
}

static char *compose(char *const bodies[2], struct report_style style, const char *css, const char *scripts)
{
    const char *language = language_name(style.language);
    const char *title = strstr(bodies[style.language], "<h1>") + strlen("<h1>");
    struct text out = {0};

    text_addf(&out, "<!DOCTYPE html>\n<html lang=\"%s\"", language);
    if (style.language_chosen)
        text_addf(&out, " data-chosen-lang=\"%s\"", language);
    text_addf(&out, ">\n%s<title>%.*s</title>\n<style>\n%s%s%s</style>\n<nav></nav>\n", asset("head.html"),
              (int)strcspn(title, "<"), title, asset("picture.css"), asset("page.css"),
              css ? asset(css) : "");
    for (enum language each = LANGUAGE_EN; each <= LANGUAGE_ZH; each++)
        text_addf(&out, "<main lang=\"%s\">\n%s</main>\n", language_name(each), bodies[each]);
    text_add(&out, scripts);
    text_add(&out, "</html>\n");
    return text_take(&out);
}

char *html_application(char *const bodies[2], struct report_style style, json_t *data,
                       const char *words_prefix, const char *module, const char *css)
{
    const char *const modules[] = {"page/preferences.js", module};
    AUTO_FREE char *scripts = compose_scripts(data, words_prefix, modules, COUNT_OF(modules));

    return compose(bodies, style, css, scripts);
}

char *html_report_scripts(json_t *views)
{
    static const char *const modules[] = {"page/preferences.js", "page/navigation.js", "page/tables.js",
                                          "timeline/main.js"};
    size_t count = COUNT_OF(modules) - !json_array_size(views);

    return compose_scripts(OBJECT(FIELD("views", views)), NULL, modules, count);
}

char *html_report(char *const bodies[2], struct report_style style, const char *scripts, bool has_views)
{
    return compose(bodies, style, has_views ? "timeline/viewer.css" : NULL, scripts);
}
