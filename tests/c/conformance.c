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
#define ENUM(view, field) printf("\"" #field "\":%u,", (unsigned)(view)->field)
#define ITEMS(view, field, print)                        \
    putchar('[');                                        \
    for (size_t i = 0; i < (view)->field##_count; i++) { \
        if (i) putchar(',');                             \
        print((view)->field[i]);                         \
    }                                                    \
    putchar(']')
#define LIST(view, field, print)   \
    printf("\"" #field "\":");    \
    ITEMS(view, field, print)

static void element(alamat_element_t const *view) {
    putchar('{');
    STRING(view, label), STRING(view, text), STRING(view, value);
    NUMBER(view, start), NUMBER(view, end), NUMBER(view, confidence);
    LIST(view, suggestions, string);
    putchar('}');
}

static void unparsed(alamat_unparsed_t const *view) {
    putchar('{');
    NUMBER(view, start), NUMBER(view, end);
    printf("\"text\":"), string(view->text), putchar('}');
}

static void position(alamat_position_t const *view) {
    putchar('{');
    NUMBER(view, latitude), NUMBER(view, longitude);
    printf("\"source\":%u}", (unsigned)view->source);
}

static void courier(alamat_courier_area_t const *view) {
    putchar('{');
    STRING(view, courier);
    printf("\"id\":"), string(view->id), putchar('}');
}

static void region(alamat_region_t const *view) {
    putchar('{');
    STRING(view, code), STRING(view, province), STRING(view, regency), STRING(view, district);
    STRING(view, village), STRING(view, postcode), STRING(view, external_id);
    NUMBER(view, latitude), NUMBER(view, longitude), NUMBER(view, confidence);
    LIST(view, couriers, courier), putchar(',');
    LIST(view, alternatives, region);
    putchar('}');
}

static void problem(alamat_problem_t const *view) {
    putchar('{');
    STRING(view, message), STRING(view, message_indonesian), STRING(view, element), STRING(view, field);
    ENUM(view, severity);
    printf("\"kind\":%u}", (unsigned)view->kind);
}

static void address(alamat_address_t const *view) {
    putchar('{');
    STRING(view, text), STRING(view, country), STRING(view, language), STRING(view, intent);
    STRING(view, formatted), STRING(view, question), STRING(view, key), STRING(view, street_line);
    NUMBER(view, confidence), ENUM(view, verdict);
    if (view->region) printf("\"region\":"), region(view->region), putchar(',');
    if (view->position) printf("\"position\":"), position(view->position), putchar(',');
    LIST(view, elements, element), putchar(',');
    LIST(view, unparsed, unparsed), putchar(',');
    LIST(view, problems, problem);
    putchar('}');
}

/* Ends the column that starts at `*rest`, and moves `*rest` to the next. */
static char *column(char **rest, char const *separators) {
    char *start = *rest, *end = start + strcspn(start, separators);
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

static char const *filled(char const *text) { return *text ? text : NULL; }

static alamat_status_t print_orders(alamat_parser_t const *parser, char *text, alamat_hints_t const *hints) {
    alamat_addresses_t *orders;
    alamat_status_t status = alamat_parse_all(parser, text, unescape(text), hints, &orders);
    if (status) return status;
    ITEMS(orders, addresses, address);
    alamat_addresses_free(orders);
    return status;
}

static alamat_status_t print_region(alamat_parser_t const *parser, uint32_t code_system, char const *code) {
    alamat_regions_t *found;
    alamat_status_t status = alamat_regions_by_system_code(parser, code_system, code, &found);
    if (status) return status;
    found->regions_count ? region(found->regions[0]) : (void)printf("null");
    alamat_regions_free(found);
    return status;
}

static alamat_status_t print_label(alamat_parser_t const *parser, alamat_address_t const *parsed) {
    alamat_lines_t *label;
    alamat_status_t status = alamat_label(parser, parsed, 32, &label);
    if (status) return status;
    ITEMS(label, lines, string);
    alamat_lines_free(label);
    return status;
}

static alamat_fields_t fields_of(char *text) {
    alamat_fields_t form = ALAMAT_FIELDS_DEFAULT;
    char const **fields[] = {&form.recipient, &form.phone, &form.address,  &form.second_line, &form.village,
                             &form.district,  &form.city,  &form.province, &form.postcode};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) *fields[i] = filled(column(&text, "|"));
    return form;
}

static alamat_status_t print_answer(alamat_parser_t const *parser, char const *call, char const *country, char *text) {
    static float const strictest = 1;
    alamat_hints_t hints = ALAMAT_HINTS_DEFAULT;
    hints.country = filled(country);
    if (!strcmp(call, "strict")) hints.ship_threshold = &strictest;
    if (!strcmp(call, "all")) return print_orders(parser, text, &hints);
    if (!strcmp(call, "official")) return print_region(parser, ALAMAT_CODE_SYSTEM_OFFICIAL, text);
    if (!strcmp(call, "former")) return print_region(parser, ALAMAT_CODE_SYSTEM_FORMER, text);
    if (!strcmp(call, "bps")) return print_region(parser, ALAMAT_CODE_SYSTEM_BPS, text);

    alamat_address_t *parsed;
    alamat_status_t status;
    if (!strcmp(call, "fields")) {
        alamat_fields_t form = fields_of(text);
        status = alamat_parse_fields(parser, &form, &hints, &parsed);
    } else {
        status = alamat_parse(parser, text, unescape(text), &hints, &parsed);
    }
    if (status) return status;
    if (!strcmp(call, "label")) {
        status = print_label(parser, parsed);
    } else {
        address(parsed);
    }
    alamat_address_free(parsed);
    return status;
}

int main(int argc, char **argv) {
    alamat_options_t options = ALAMAT_OPTIONS_DEFAULT;
    options.engine = argc == 2 && !strcmp(argv[1], "builtin") ? ALAMAT_ENGINE_BUILTIN : ALAMAT_ENGINE_ONNX_RUNTIME;
    char line[4096], path[256], open_path[256] = "";
    alamat_parser_t *parser = NULL;
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] == '#') continue;
        char *rest = line, *call = column(&rest, "\t"), *country = column(&rest, "\t"), *text = column(&rest, "\t\n");
        alamat_status_t status = ALAMAT_STATUS_OK;
        snprintf(path, sizeof path, "models/%.100s.alamat", column(&call, ":"));
        if (!parser || strcmp(path, open_path)) {
            alamat_parser_free(parser);
            parser = NULL;
            status = alamat_parser_open(strcpy(open_path, path), &options, &parser);
        }
        if (!status) status = print_answer(parser, call, country, text);
        if (status) {
            printf("{\"status\":%u,\"message\":", (unsigned)status);
            string((alamat_str_t){alamat_last_error(), strlen(alamat_last_error())});
            putchar('}');
        }
        putchar('\n');
    }
    alamat_parser_free(parser);
    return 0;
}
