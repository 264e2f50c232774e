/* Prints the C ABI's result for each conformance case: see tests/conformance/check.py.
 * The one argument is the engine: onnxruntime or builtin. */
#include <alamat.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void string(alamat_str_t text) {
    if (!text.data) {
        printf("null");
        return;
    }
    putchar('"');
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        printf(byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
    }
    putchar('"');
}

static void number(double value) { isnan(value) ? printf("null") : printf("%.9f", value); }

#define STRING(view, field) (printf("\"" #field "\":"), string((view)->field), putchar(','))
#define NUMBER(view, field) (printf("\"" #field "\":"), number((double)(view)->field), putchar(','))
#define LIST(view, field, print)                         \
    printf("\"" #field "\":[");                          \
    for (size_t i = 0; i < (view)->field##_count; i++) { \
        if (i) putchar(',');                             \
        print((view)->field[i]);                         \
    }                                                    \
    putchar(']')

static void element(alamat_element_t const *view) {
    putchar('{');
    STRING(view, label), STRING(view, text), STRING(view, value);
    NUMBER(view, start), NUMBER(view, end), NUMBER(view, confidence);
    LIST(view, suggestions, string);
    putchar('}');
}

static void region(alamat_region_t const *view) {
    putchar('{');
    STRING(view, code), STRING(view, province), STRING(view, regency), STRING(view, district);
    STRING(view, village), STRING(view, postcode), STRING(view, external_id);
    NUMBER(view, latitude), NUMBER(view, longitude), NUMBER(view, confidence);
    LIST(view, alternatives, region);
    putchar('}');
}

static void problem(alamat_problem_t const *view) {
    static char const *const kinds[] = {
        [ALAMAT_PROBLEM_KIND_POSTCODE_MISMATCH] = "postcode_mismatch",
        [ALAMAT_PROBLEM_KIND_REGION_CONFLICT] = "region_conflict",
        [ALAMAT_PROBLEM_KIND_AMBIGUOUS_REGION] = "ambiguous_region",
        [ALAMAT_PROBLEM_KIND_NO_HOUSE_NUMBER] = "no_house_number",
        [ALAMAT_PROBLEM_KIND_NO_REGION] = "no_region",
    };
    putchar('{');
    STRING(view, message), STRING(view, message_indonesian);
    printf("\"kind\":\"%s\"}", view->kind < sizeof kinds / sizeof *kinds ? kinds[view->kind] : "unknown");
}

static void address(alamat_address_t const *view) {
    putchar('{');
    STRING(view, text), STRING(view, country), STRING(view, language), STRING(view, intent);
    STRING(view, formatted), NUMBER(view, confidence);
    if (view->region) printf("\"region\":"), region(view->region), putchar(',');
    LIST(view, elements, element), putchar(',');
    LIST(view, problems, problem);
    puts("}");
}

/* Ends the column that starts at `*rest`, and moves `*rest` to the next. */
static char *column(char **rest) {
    char *start = *rest, *end = start + strcspn(start, "\t\n");
    *rest = *end ? end + 1 : end;
    *end = 0;
    return start;
}

static size_t unescape(char *text) {
    static char const escapes[] = "nrt0\\", bytes[] = "\n\r\t\0\\";
    size_t length = 0;
    for (char const *at = text; *at; at++) {
        text[length++] = *at == '\\' ? bytes[strchr(escapes, *++at) - escapes] : *at;
    }
    return length;
}

int main(int argc, char **argv) {
    alamat_options_t options = ALAMAT_OPTIONS_DEFAULT;
    options.engine = argc == 2 && !strcmp(argv[1], "builtin") ? ALAMAT_ENGINE_BUILTIN : ALAMAT_ENGINE_ONNX_RUNTIME;
    char line[4096], path[256], open_path[256] = "";
    alamat_parser_t *parser = NULL;
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] == '#') continue;
        char *rest = line, *pack = column(&rest), *country = column(&rest), *text = column(&rest);
        alamat_hints_t hints = ALAMAT_HINTS_DEFAULT;
        hints.country = *country ? country : NULL;
        alamat_status_t status = ALAMAT_STATUS_OK;
        snprintf(path, sizeof path, "models/%.100s.alamat", pack);
        if (!parser || strcmp(path, open_path)) {
            alamat_parser_free(parser);
            parser = NULL;
            status = alamat_parser_open(strcpy(open_path, path), &options, &parser);
        }
        alamat_address_t *result = NULL;
        if (!status) status = alamat_parse(parser, text, unescape(text), &hints, &result);
        if (status) {
            printf("{\"status\":%u,\"message\":", (unsigned)status);
            string((alamat_str_t){alamat_last_error(), strlen(alamat_last_error())});
            puts("}");
        } else {
            address(result);
        }
        alamat_address_free(result);
    }
    alamat_parser_free(parser);
    return 0;
}
