#include "reports/render/dashboard.h"
#include "common/files.h"
#include "common/markup.h"
#include "reports/pictures/pictures.h"
#include "reports/render/html.h"
#include "reports/render/parts.h"

enum { DRAWN_POINTS = 200, LISTED_POINTS = 10 };

static void add_link(json_t *point, const char *directory, json_t *known)
{
    AUTO_FREE char *folder = xasprintf(DASHBOARD_JOBS "/%lld", (long long)json_get_int(point, "job"));
    AUTO_FREE char *path = xasprintf("%s/%s/" DASHBOARD_LINKS, directory, folder);
    AUTO_ERROR ignored = {0};

    if (!json_object_get(known, folder))
        JSON_SET(known, folder, json_read_file(path, &ignored));
    const char *page =
        json_get_text(json_get(json_get(known, folder), "pages"), json_get_text(point, "pair"));
    JSON_SET(point, "link", page ? json_from_owned(path_join(folder, page)) : NULL);
}

/*
 * {title: points}. Nights follow one branch, and so get a chart apart from the candidates of gates and
 * experiments.
 */
static json_t *series_of(json_t *points, const char *directory)
{
    json_auto_t *known = json_object();
    json_t *all = json_object();

    JSON_EACH (point, points) {
        const char *source = json_get_text(point, "source");
        AUTO_FREE char *title = xasprintf("%s · %s · %s · %s",
                                          starts_with(source, "project:") ? source + strlen("project:")
                                          : strchr(source, '/')           ? strchr(source, '/')
                                                                          : source,
                                          json_get_text(point, "pair"), json_get_text(point, "backend"),
                                          json_get_text(point, "kind"));
        add_link(point, directory, known);
        if (!json_get(all, title))
            JSON_SET(all, title, json_array());
        json_array_append(json_get(all, title), point);
        if (json_array_size(json_get(all, title)) > DRAWN_POINTS)
            json_array_remove(json_get(all, title), 0);
    }
    return all;
}

static json_t *state_of(const json_t *point)
{
    bool drifts =
        same(json_get_text(point, "drift"), "regression") && same(json_get_text(point, "verdict"), "pass");

    if (json_get_bool(point, "accepted"))
        return say("dashboard.accepted");
    return drifts                       ? say("dashboard.drift")
           : json_get(point, "verdict") ? say_verdict(point)
                                        : json_share(point, "outcome");
}

static void add_row(struct page *page, json_t *name, const json_t *point, const char *link)
{
    json_auto_t *state = state_of(point);
    json_auto_t *time = json_get(point, "duration_us") ? say_of("dashboard.duration", point)
                                                       : json_share(point, "span_cycles");
    json_auto_t *commit =
        json_from_owned(xasprintf("%.10s %s", json_get_text(point, "commit"),
                                  json_get(point, "subject") ? json_get_text(point, "subject") : ""));
    const json_t *cells[] = {json_get(point, "at"), commit, time, json_get(point, "bubble_cycles"), state};

    markup_addf(&page->out, link ? "<tr><td><a href=\"%s\">" : "<tr><td><a>%s", link);
    markup_addf(&page->out, "%s</a></td>", json_string_value(name));
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        AUTO_FREE char *text = wording_of(page->style.language, cells[i]);
        markup_addf(&page->out, "<td>%s</td>", text);
    }
    text_add(&page->out, "</tr>\n");
    json_decref(name);
}

static void open_table(struct page *page, const char *code)
{
    AUTO_STRINGS columns = {0};

    strings_split(&columns, wording_text(page->style.language, code), "|");
    html_dialect.open_table(page, &columns);
}

static void add_series(struct page *page, const char *title, const json_t *points, int number)
{
    AUTO_FREE char *chart = picture_of_history(points, (struct picture_style){page->style.language});
    size_t count = json_array_size(points);

    markup_addf(&page->out, "<h2 id=\"%s-%d\">%s</h2>\n", language_name(page->style.language), number, title);
    text_addf(&page->out, "<figure>%s</figure>", chart);
    markup_addf(&page->out, "<details><summary>%s</summary>",
                wording_text(page->style.language, "dashboard.latest"));
    open_table(page, "dashboard.job-columns");
    for (size_t i = 1; i <= count && i <= LISTED_POINTS; i++) {
        const json_t *point = json_array_get(points, count - i);
        add_row(page, json_from_owned(xasprintf("%lld", (long long)json_get_int(point, "job"))), point,
                json_get_text(point, "link"));
    }
    html_dialect.close_table(page);
    text_add(&page->out, "</details>\n");
}

static char *compose(json_t *series, enum language language)
{
    struct page page = {.style.language = language, .dialect = &html_dialect};
    const char *title;
    json_t *points;
    int number = 0;

    page_heading(&page, 1, say("dashboard.title"));
    page_paragraph(&page, say(json_object_size(series) ? "dashboard.guide" : "dashboard.empty"));
    open_table(&page, "dashboard.case-columns");
    json_object_foreach (series, title, points) {
        AUTO_FREE char *anchor = xasprintf("#%s-%d", language_name(language), number++);
        add_row(&page, JSON(title), json_array_get(points, json_array_size(points) - 1), anchor);
    }
    html_dialect.close_table(&page);
    number = 0;
    json_object_foreach (series, title, points)
        add_series(&page, title, points, number++);
    return page_finish(&page);
}

int dashboard_write(const char *directory, json_t *points, enum language language, struct error *error)
{
    json_auto_t *series = series_of(points, directory);
    AUTO_FREE char *english = compose(series, LANGUAGE_EN);
    AUTO_FREE char *chinese = compose(series, LANGUAGE_ZH);
    AUTO_FREE char *html = html_document((char *const[]){english, chinese}, language, NULL);
    AUTO_FREE char *path = path_join(directory, "index.html");

    return file_write(path, slice_of(html), error);
}
