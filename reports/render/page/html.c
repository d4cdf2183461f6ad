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
static char *data_element(json_t *data, const char *words_prefix)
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
    return text_take(&out);
}

struct extras {
    const char *data, *css;
    const char *const *modules;
    size_t module_count;
};

static char *compose(char *const bodies[2], struct report_style style, struct extras extras)
{
    const char *language = language_name(style.language);
    const char *title = strstr(bodies[style.language], "<h1>") + strlen("<h1>");
    struct text out = {0};

    text_addf(&out, "<!DOCTYPE html>\n<html lang=\"%s\"", language);
    if (style.language_chosen)
        text_addf(&out, " data-chosen-lang=\"%s\"", language);
    text_addf(&out, ">\n%s<title>%.*s</title>\n<style>\n%s%s%s</style>\n<nav></nav>\n", asset("head.html"),
              (int)strcspn(title, "<"), title, asset("picture.css"), asset("page.css"),
              extras.css ? asset(extras.css) : "");
    for (enum language each = LANGUAGE_EN; each <= LANGUAGE_ZH; each++)
        text_addf(&out, "<main lang=\"%s\">\n%s</main>\n", language_name(each), bodies[each]);
    text_add(&out, extras.data);
    scripts_add(&out, extras.modules, extras.module_count);
    text_add(&out, "</html>\n");
    return text_take(&out);
}

char *html_application(char *const bodies[2], struct report_style style, json_t *data,
                       const char *words_prefix, const char *module, const char *css)
{
    const char *const modules[] = {"page/preferences.js", module};
    AUTO_FREE char *element = data_element(data, words_prefix);

    return compose(bodies, style, (struct extras){element, css, modules, COUNT_OF(modules)});
}

char *html_report_data(json_t *views)
{
    return data_element(OBJECT(FIELD("views", views)), NULL);
}

char *html_report(char *const bodies[2], struct report_style style, const char *data, bool has_views)
{
    static const char *const modules[] = {"page/preferences.js", "page/navigation.js", "page/tables.js",
                                          "timeline/main.js"};

    return compose(bodies, style,
                   (struct extras){data, has_views ? "timeline/viewer.css" : NULL, modules,
                                   COUNT_OF(modules) - !has_views});
}
