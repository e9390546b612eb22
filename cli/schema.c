// `wary schema`: prints the JSON Schema of the file format.
#include "cli.h"

#include <stdlib.h>

static int schema(const Arguments *arguments) {
    wary_file *file = cli_load(arguments->operand_count ? arguments->operands[0] : NULL);
    if (!file) {
        return EXIT_BAD_INPUT;
    }
    uint32_t length = 0;
    wary_file_schema(file, NULL, 0, &length);
    char *text = cli_resize(NULL, (size_t)length + 1, 1);
    wary_status status = wary_file_schema(file, text, length + 1, &length);
    if (status == WARY_OK) {
        fputs(text, stdout);
    } else {
        cli_complain(NULL, "cannot write the schema: %s", wary_status_name(status));
    }
    free(text);
    wary_file_destroy(file);
    return status == WARY_OK ? 0 : EXIT_BAD_INPUT;
}

const Command schema_command = {
    .name = "schema",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "Print a JSON Schema, so that editors complete and check files",
    .examples = "  wary schema > wary.schema.json\n"
                "  wary schema common.yaml > wary.schema.json    # also suggests that file's assets\n",
    .run = schema,
};
