#include "reports/render/report.h"

#include "common/base/parallel.h"
#include "common/os/files.h"
#include "reports/extract/extract.h"
#include "reports/render/analysis_report.h"
#include "reports/render/comparison_report.h"
#include "reports/render/page/html.h"
#include "reports/render/page/markdown.h"
#include "reports/render/tuning_report.h"
#include "reports/render/whatif_report.h"

struct report_kind {
    void (*write)(struct page *page, const json_t *document);
    const char *data, *markdown, *html; /* the names of its files */
};

static const struct report_kind *kind_of(const json_t *document)
{
    static const struct report_kind analysis = {write_analysis, ANALYSIS_FILE, ANALYSIS_REPORT,
                                                ANALYSIS_PAGE};
    static const struct report_kind comparison = {write_comparison, COMPARISON_FILE, COMPARISON_REPORT,
                                                  COMPARISON_PAGE};
    static const struct report_kind whatif = {write_whatif, "whatif.json", "whatif.md", "whatif.html"};
    static const struct report_kind tuning = {write_tuning, "tuning.json", "tuning.md", "tuning.html"};

    if (is_tuning(document))
        return &tuning;
    return json_get(document, "pairs") ? &comparison : is_whatif(document) ? &whatif : &analysis;
}

static char *compose(struct page page, const json_t *document)
{
    kind_of(document)->write(&page, document);
    return page_finish(&page);
}

char *report_markdown(const json_t *document, struct report_style style)
{
    return compose((struct page){.style = style, .dialect = &markdown_dialect}, document);
}

/* The parts of an HTML page, which can be made side by side since they only read the document. */
enum { PART_SCRIPTS, PART_ENGLISH, PART_CHINESE, PART_COUNT };

struct html_parts {
    const json_t *document;
    struct report_style style;
    struct views views;
    char *texts[PART_COUNT];
};

static void html_parts_free(struct html_parts *parts)
{
    free(parts->views.items);
    for (size_t part = 0; part < PART_COUNT; part++)
        free(parts->texts[part]);
}

static void make_part(struct html_parts *parts, size_t part)
{
    const struct page page = {.style = {part == PART_CHINESE ? LANGUAGE_ZH : LANGUAGE_EN, parts->style.top},
                              .dialect = &html_dialect,
                              .views = parts->views};

    parts->texts[part] = part == PART_SCRIPTS ? html_report_scripts(views_describe(&parts->views))
                                              : compose(page, parts->document);
}

static char *join_parts(const struct html_parts *parts)
{
    return html_report(parts->texts + PART_ENGLISH, parts->style, parts->texts[PART_SCRIPTS],
                       parts->views.count > 0);
}

char *report_html(const json_t *document, struct report_style style)
{
    AUTO(html_parts_free) struct html_parts parts = {document, style, views_of(document)};

    for (size_t part = 0; part < PART_COUNT; part++)
        make_part(&parts, part);
    return join_parts(&parts);
}

/* Frees the text. `written` may be NULL. */
static int write_file(struct strings *written, const char *directory, const char *name, char *text,
                      struct error *error)
{
    AUTO_FREE char *contents = text;
    AUTO_FREE char *path = path_join(directory, name);

    if (written)
        strings_add(written, path);
    return file_write(path, slice_of(contents), error);
}

static int write_data(const char *directory, json_t *document, struct error *error)
{
    json_auto_t *bare = extracts_omit(document);

    return write_file(NULL, directory, kind_of(document)->data, json_to_pretty(bare), error);
}

struct delivery {
    const char *directory;
    json_t *document;
    struct html_parts *parts;
    struct strings *written;
    struct error *error;
    int status;
};

/* All files but the HTML page. */
static int write_texts(const struct delivery *delivery)
{
    json_auto_t *pictures = json_object();
    const struct page page = {.style = delivery->parts->style,
                              .dialect = &markdown_dialect,
                              .pictures = pictures,
                              .views = delivery->parts->views};
    const char *name;
    json_t *svg;

    if (write_data(delivery->directory, delivery->document, delivery->error) < 0 ||
        write_file(delivery->written, delivery->directory, kind_of(delivery->document)->markdown,
                   compose(page, delivery->document), delivery->error) < 0)
        return -1;
    json_object_foreach (pictures, name, svg)
        if (write_file(NULL, delivery->directory, name, xstrdup(json_string_value(svg)), delivery->error) < 0)
            return -1;
    return 0;
}

/* Writing waits for the disk, so the page is made meanwhile. */
static void deliver(void *context, size_t task)
{
    struct delivery *delivery = context;

    if (task)
        make_part(delivery->parts, task - 1);
    else
        delivery->status = write_texts(delivery);
}

int report_write(struct strings *written, const char *directory, json_t *document, struct report_style style,
                 struct error *error)
{
    AUTO(html_parts_free) struct html_parts parts = {document, style, views_of(document)};
    struct delivery delivery = {directory, document, &parts, written, error};

    parallel_for(1 + PART_COUNT, deliver, &delivery);
    if (delivery.status < 0)
        return -1;
    return write_file(written, directory, kind_of(document)->html, join_parts(&parts), error);
}

int report_store(const char *directory, json_t *document, struct report_style style, struct error *error)
{
    json_auto_t *extracts = extracts_gather(document);
    bool compares = kind_of(document)->write == write_comparison;

    if (write_data(directory, document, error) < 0 ||
        (!compares && write_file(NULL, directory, EXTRACT_FILE, json_to_line(extracts), error) < 0))
        return -1;
    return write_file(NULL, directory, kind_of(document)->markdown, report_markdown(document, style), error);
}
