#include "support/check.h"

#include "base/random.h"
#include "tools/output/rows.h"

#include <stdlib.h>
#include <string.h>

static void assert_as_printf(double value, int decimals)
{
    char expected[GS_NUMBER_SIZE];
    char actual[GS_NUMBER_SIZE + 1];
    snprintf(expected, sizeof expected, "%.*f", decimals, value);
    *gs_write_decimal(actual, value, decimals) = '\0';
    assert_string_equal(actual, expected + (expected[0] == '-' && !strpbrk(expected, "123456789")));
}

TEST(numbers_are_written_as_printf_would)
{
    gs_random random = {5};
    const double edges[] = {0,    -0.0,  -1e-9, 0.5,   1.5, 2.5, 0.125, 9.9999995, 99999999.9999996,
                            1e15, -1e22, 1e300, 5e-324};
    for (int decimals = 0; decimals <= GS_MOST_DECIMALS; decimals++) {
        for (size_t i = 0; i < GS_COUNT_OF(edges); i++)
            assert_as_printf(edges[i], decimals);
        for (int i = 0; i < 5000; i++) {
            const double value = gs_random_between(&random, -1, 1) * pow(10, i % 24 - 10);
            assert_as_printf(value, decimals);
            assert_as_printf((round(value * pow(10, decimals)) + 0.5) / pow(10, decimals),
                             decimals);
        }
    }
}

static void assert_written(const char *name, bool json, const char *expected)
{
    static const gs_column columns[] = {
        {"name", GS_COLUMN_TEXT}, {"n", GS_COLUMN_WHOLE}, {"x"}, {"y"}};
    static gs_rows rows;
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    gs_rows_begin(&rows, file, (gs_columns){columns, 4}, (gs_format_options){2, json});
    gs_rows_write(&rows, (gs_cell[]){{.text = name}, {7}, {-1.5}, {GS_UNSET}});
    gs_rows_end(&rows);
    fclose(file);
    assert_string_equal(strchr(text, '\n') + 1, expected);
    free(text);
}

TEST(names_stay_text)
{
    assert_written("plain", false, "plain,7,-1.50,\n");
    assert_written("=1+1", false, "'=1+1,7,-1.50,\n");
    assert_written("a,\"b\"", false, "\"a,\"\"b\"\"\",7,-1.50,\n");
    assert_written("two\nlines", false, "\"two\nlines\",7,-1.50,\n");
    assert_written("a,\"b\"", true,
                   " {\"name\": \"a,\\\"b\\\"\", \"n\": 7, \"x\": -1.50, \"y\": null}\n]\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_written_as_printf_would),
        cmocka_unit_test(names_stay_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
