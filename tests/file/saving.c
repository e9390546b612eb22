// Files as people really save and type them.
#include "support.h"

#include "file/number.h"

#include "base/maths.h"

#include <locale.h>
#include <uchar.h>

#define NAME "\xd0\xb3\xe7\x9c\xbc\xf0\x9f\x91\x81" // Cyrillic, Chinese and an emoji

static void assert_reads_as_clean(const void *bytes, size_t length) {
    wary_file_def def;
    wary_file_def_init(&def, sizeof def);
    def.text = bytes;
    def.length = (uint32_t)length;
    wary_file *file;
    wary_file_error error;
    succeed(wary_file_create(&def, &file, &error, sizeof error), &error);
    const wary_sense_def *sense = def_of(file, WARY_DEF_SENSE, NAME);
    assert_true(sense->type == WARY_SENSE_SIGHT && sense->range == 1000 && sense->weight == 0.5 && sense->scale_gain);
    wary_file_destroy(file);
}

TEST(spellings_and_layouts) {
    static const char *const TEXTS[] = {
        "wary: 1\nsenses:\n  " NAME ": {type: sight, range: 1000, weight: 0.5, scale_gain: true}\n",
        "\xef\xbb\xbfwary: 1\r\nsenses:\r\n  " NAME ": {type: Sight, range: 1e3, weight: .5, scale_gain: True}\x1a",
        "wary: 1.0\rsenses:\r  " NAME ": {type: SIGHT, range: +1000., weight: '5E-1', scale_gain: yes}\r",
        ("%YAML 1.1\n---\nwary:\t1\n\t\n\t# note\nsenses:\n  " NAME
         ": {type: sight, range: 01000, weight: !!float 0.5, scale_gain: on}\t\n...\n"),
        ("\t{\n\t\"wary\":1,\n\t\"senses\":\t{\n\t\t\"\\u0433\\u773c\\ud83d\\uDC41\": {\"type\":\"sight\",\n"
         "\t\t\t\"range\":1E+3,\"weight\":0.5,\"scale_gain\":true,\"description\":\"\\/\\\\ud83d\\\"\"}}}\n\t"),
    };
    for (size_t i = 0; i < COUNT(TEXTS); i++) {
        assert_reads_as_clean(TEXTS[i], strlen(TEXTS[i]));
    }
}

TEST(utf16_in_either_order_with_or_without_a_mark) {
    static const char16_t TEXT[] = u"\ufeffwary: 1\r\nsenses: {\u0433\u773c\U0001f441: {type: sight, range: 1000, "
                                   u"weight: 0.5, scale_gain: true}}";
    for (size_t variant = 0; variant < 4; variant++) {
        unsigned char bytes[sizeof TEXT];
        size_t length = 0;
        for (const char16_t *unit = TEXT + variant / 2; *unit; unit++, length += 2) {
            bytes[length + variant % 2] = (unsigned char)*unit;
            bytes[length + 1 - variant % 2] = (unsigned char)(*unit >> 8);
        }
        assert_reads_as_clean(bytes, length);
    }
}

TEST(names_stay_as_typed) {
    wary_file *file = parse("wary: 1\nduration: 1\nactors: {no: {team: off}, 007: {}, 1e3: {}, null: {}}\n"
                            "script: [{at: 0, remove: {actor: 007}}, {at: 0, remove: {actor: no}}]");
    wary_player *player = play(file, 10);
    static const char *const NAMES[] = {"no", "007", "1e3", "null"};
    for (uint32_t i = 0; i < COUNT(NAMES); i++) {
        assert_string_equal(wary_player_name(player, wary_player_id(player, NAMES[i])), NAMES[i]);
    }
    wary_player_destroy(player);
    wary_file_destroy(file);
}

TEST(numbers_are_exact_both_ways) {
    for (uint64_t i = 0; i < 5000; i++) {
        double number;
        memcpy(&number, &(uint64_t){wy_mix(i)}, sizeof number);
        number = i % 2 || !isfinite(number) ? (double)(wy_mix(i) % 100000000) / 1000 : number;
        double read = 0;
        NumberText numeral = wy_number_text(number);
        assert_string_equal(wy_scan_number(numeral.text, &read), "");
        assert_true(read == number && strtod(numeral.text, NULL) == number);
    }
    assert_string_equal(wy_number_text(0.1).text, "0.1");
    assert_string_equal(wy_number_text(-1200).text, "-1200");
    assert_string_equal(wy_number_text(0).text, "0");
    assert_string_equal(wy_rounded_text(1.9000000001).text, "1.9");
    assert_string_equal(wy_rounded_text(-1e-9).text, "0");
    assert_string_equal(wy_rounded_text(100).text, "100");
}

TEST(a_locale_with_a_decimal_comma_changes_nothing) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "fr_FR.UTF-8")) {
        puts("SKIPPED: neither a German nor a French locale is installed");
        skip();
    }
    double number = 0;
    wy_scan_number("0.12345678901234568", &number);
    NumberText numeral = wy_number_text(number);
    setlocale(LC_ALL, "C");
    assert_string_equal(numeral.text, "0.12345678901234568");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_and_layouts),
        cmocka_unit_test(utf16_in_either_order_with_or_without_a_mark),
        cmocka_unit_test(names_stay_as_typed),
        cmocka_unit_test(numbers_are_exact_both_ways),
        cmocka_unit_test(a_locale_with_a_decimal_comma_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
