#include "reports/measured/finding.h"

#include "common/wording.h"

#include <math.h>

char *finding_text_code(const json_t *finding, const char *part)
{
    AUTO_FREE char *own = xasprintf("measured.%s.%s", json_get_text(finding, "rule"), part);
    bool is_measured = json_get(finding, "stake_us") != NULL;

    /* A timeline's experiments do not carry over. */
    if (is_measured && (json_get(wording_catalogue(), own) || same(part, "experiment")))
        return TAKE(own);
    return xstrdup(own + strlen("measured."));
}

static void add_english(json_t *finding, const char *key, const char *part)
{
    AUTO_FREE char *code = finding_text_code(finding, part);

    JSON_SET(finding, key, json_from_owned(wording_format(LANGUAGE_EN, code, json_get(finding, "values"))));
}

json_t *measured_finding_describe(struct measured_finding finding)
{
    double stake = round(finding.stake_us * 1000) / 1000;

    JSON_SET(finding.values, "stake_us", stake);
    json_t *out =
        OBJECT(FIELD("rule", finding.rule), FIELD("rank", 0), FIELD("names_cause", finding.names_cause),
               FIELD("cycles", json_null()), FIELD("stake_us", stake),
               FIELD("share_of_span", finding.stake_us / finding.whole_us),
               FIELD("confidence", finding.missing ? "to_be_confirmed" : "confirmed"),
               FIELD("missing_evidence",
                     finding.missing ? json_pack("[o]", notice_new(finding.missing, NULL)) : json_array()),
               FIELD("units", finding.units), FIELD("place", OBJECT(FIELD("file", finding.files))),
               FIELD("values", finding.values));
    add_english(out, "conclusion", "conclusion");
    add_english(out, "evidence", "evidence");
    add_english(out, "advice", "change");
    return out;
}
