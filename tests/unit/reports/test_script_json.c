/* A page's data is the same JSON as the library writes, and cannot end its element. */
#include "reports/render/page/script_json.h"
#include "tests/unit/parsed.h"

TEST(records_stay_whole_and_text_beside_them_is_escaped)
{
    AUTO_TEXT records = {0};
    AUTO_TEXT out = {0};
    json_auto_t *data = parsed("{'</script>': {'name': '<!--\\n', 'lanes': [1.5, null, {}]}, 'empty': []}");

    for (int i = 0; i < 200; i++)
        text_addf(&records, " %d", i - 50);
    json_t *unit = json_get(data, "</script>");
    JSON_PUSH(json_get(unit, "lanes"), records.data);
    JSON_SET(unit, "text", json_from_owned(xasprintf("%s</script>\"", records.data)));
    script_json_add(&out, data);
    json_auto_t *read = json_loads(out.data, 0, NULL);
    assert_true(json_equal(read, data));
    assert_null(strpbrk(out.data, "<\n"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(records_stay_whole_and_text_beside_them_is_escaped)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
