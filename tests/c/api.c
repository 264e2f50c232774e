/* The C ABI as a C program meets it, on both engines. Run it in the repository's root. */
#define _POSIX_C_SOURCE 200809L
#include <alamat.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char const PACK[] = "models/id.alamat";
static char const TEXT[] = "Jl. Mawar No. 5, Tebet, Jakarta Selatan";

static alamat_options_t options = ALAMAT_OPTIONS_DEFAULT;
static alamat_parser_t *parser;

#define CHECK(condition)                                                                            \
    do {                                                                                            \
        if (!(condition)) {                                                                         \
            printf("line %d: %s (last error: %s)\n", __LINE__, #condition, alamat_last_error());    \
            return false;                                                                           \
        }                                                                                           \
    } while (0)
#define FAILS(call, status, words) CHECK((call) == ALAMAT_STATUS_##status && strstr(alamat_last_error(), words))

static bool has_street(alamat_address_t const *address) {
    alamat_element_t const *street = alamat_address_get(address, ALAMAT_LABEL_STREET);
    return street && !strcmp(street->value.data, "Jl. Mawar") && street->start == 0 && street->end == 9;
}

static bool parses(alamat_parser_t const *with) {
    alamat_address_t *address;
    CHECK(!alamat_parse(with, TEXT, strlen(TEXT), NULL, &address));
    bool right = has_street(address);
    alamat_address_free(address);
    return right;
}

static uint8_t *read_pack(size_t *length) {
    FILE *file = fopen(PACK, "rb");
    fseek(file, 0, SEEK_END);
    uint8_t *bytes = malloc(*length = (size_t)ftell(file));
    rewind(file);
    *length = fread(bytes, 1, *length, file);
    fclose(file);
    return bytes;
}

static bool versions_and_info(void) {
    alamat_info_t const *info;
    CHECK(alamat_abi_version() == ALAMAT_ABI_VERSION && strchr(alamat_version(), '.'));
    CHECK(!alamat_parser_info(parser, &info));
    CHECK(info->engine == options.engine && info->provider == ALAMAT_PROVIDER_CPU && info->threads == 2);
    CHECK(!strcmp(info->pack.data, "id") && info->labels_count > 2 && info->reason.length > 0);
    return true;
}

static bool a_result_outlives_its_input_and_parser(void) {
    alamat_parser_t *own;
    alamat_address_t *address;
    char *text = memcpy(malloc(strlen(TEXT)), TEXT, strlen(TEXT));
    CHECK(!alamat_parser_open(PACK, &options, &own) && !alamat_parse(own, text, strlen(TEXT), NULL, &address));
    free(text);
    alamat_parser_free(own);
    CHECK(has_street(address) && !strcmp(address->text.data, TEXT) && !address->intent.data);
    CHECK(address->region && !strcmp(address->region->code.data, "31.74.01"));
    CHECK(!alamat_address_get(address, "no such label") && !alamat_address_get(address, NULL));
    alamat_address_free(address);
    return true;
}

static bool opens_from_memory(void) {
    size_t length;
    uint8_t *bytes = read_pack(&length), *odd = malloc(length + 1);
    alamat_parser_t *copied, *borrowed, *never = NULL;
    CHECK(!alamat_parser_open_bytes(bytes, length, &options, &copied));
    CHECK(!alamat_parser_open_borrowed(memcpy(odd + 1, bytes, length), length, &options, &borrowed));
    FAILS(alamat_parser_open_bytes(bytes, length / 2, &options, &never), DAMAGED_PACK, "damaged");
    bytes[length / 2] ^= 1;
    FAILS(alamat_parser_open_bytes(bytes, length, &options, &never), DAMAGED_PACK, "damaged");
    free(bytes);
    CHECK(parses(copied) && parses(borrowed) && !never);
    alamat_parser_free(copied);
    alamat_parser_free(borrowed);
    free(odd);
    return true;
}

static bool opens_from_the_middle_of_a_file(void) {
    size_t length;
    uint8_t *bytes = read_pack(&length);
    FILE *file = tmpfile();
    alamat_parser_t *own;
    CHECK(fputs("before:", file) >= 0 && fwrite(bytes, 1, length, file) == length && !fflush(file));
    free(bytes);
    FAILS(alamat_parser_open_descriptor(fileno(file), 8, length, &options, &own), IO, "do not fit");
    FAILS(alamat_parser_open_descriptor(fileno(file), 0, length, &options, &own), NOT_A_PACK, "not an alamat pack");
    FAILS(alamat_parser_open_descriptor(-1, 0, length, &options, &own), INVALID_ARGUMENT, "descriptor");
    CHECK(!alamat_parser_open_descriptor(fileno(file), 7, length, &options, &own));
    CHECK(!fclose(file) && parses(own));
    alamat_parser_free(own);
    return true;
}

static bool null_is_an_error(void) {
    alamat_parser_t *own = NULL;
    alamat_address_t *address = NULL;
    alamat_batch_t *batch = NULL;
    alamat_regions_t *regions = NULL;
    alamat_info_t const *info = NULL;
    FAILS(alamat_parser_open(NULL, NULL, &own), INVALID_ARGUMENT, "`path` is NULL");
    FAILS(alamat_parser_open(PACK, NULL, NULL), INVALID_ARGUMENT, "`out` is NULL");
    FAILS(alamat_parser_open_bytes(NULL, 9, NULL, &own), INVALID_ARGUMENT, "`bytes` is NULL");
    FAILS(alamat_parser_open_borrowed(NULL, 9, NULL, &own), INVALID_ARGUMENT, "`bytes` is NULL");
    FAILS(alamat_parser_info(NULL, &info), INVALID_ARGUMENT, "`parser` is NULL");
    FAILS(alamat_parse(NULL, "a", 1, NULL, &address), INVALID_ARGUMENT, "`parser` is NULL");
    FAILS(alamat_parse(parser, NULL, 0, NULL, &address), INVALID_ARGUMENT, "`text` is NULL");
    FAILS(alamat_parse(parser, "a", 1, NULL, NULL), INVALID_ARGUMENT, "`out` is NULL");
    FAILS(alamat_parse_batch(parser, NULL, 1, NULL, &batch), INVALID_ARGUMENT, "`texts` is NULL");
    FAILS(alamat_regions_search(parser, NULL, 1, NULL, 5, &regions), INVALID_ARGUMENT, "`query` is NULL");
    FAILS(alamat_regions_children(NULL, NULL, &regions), INVALID_ARGUMENT, "`parser` is NULL");
    FAILS(alamat_regions_by_code(parser, NULL, &regions), INVALID_ARGUMENT, "`code` is NULL");
    CHECK(!own && !address && !batch && !regions && !info && !alamat_address_get(NULL, "street"));
    alamat_parser_free(NULL), alamat_address_free(NULL), alamat_batch_free(NULL), alamat_regions_free(NULL);
    return true;
}

static bool bad_text_is_an_error(void) {
    alamat_address_t *address;
    alamat_hints_t hints = ALAMAT_HINTS_DEFAULT;
    FAILS(alamat_parse(parser, "Jl. \xff", 5, NULL, &address), INVALID_UTF8, "at byte 4");
    FAILS(alamat_parse(parser, "a", ALAMAT_MAX_TEXT_BYTES + 1, NULL, &address), TEXT_TOO_LONG, "limit");
    FAILS(alamat_parse(parser, "a", SIZE_MAX, NULL, &address), TEXT_TOO_LONG, "limit");
    hints.country = "\xc3";
    FAILS(alamat_parse(parser, "a", 1, &hints, &address), INVALID_UTF8, "`country`");
    CHECK(!alamat_parse(parser, "", 0, NULL, &address) && address->elements_count == 0 && !address->region);
    alamat_address_free(address);
    return true;
}

static bool bad_options_are_errors(void) {
    alamat_parser_t *own;
    alamat_options_t bad = options;
    FAILS(alamat_parser_open("models/missing.alamat", &bad, &own), IO, "models/missing.alamat");
    bad.provider = ALAMAT_PROVIDER_NNAPI;
    FAILS(alamat_parser_open(PACK, &bad, &own), UNAVAILABLE, "");
    bad.provider = 5;
    FAILS(alamat_parser_open(PACK, &bad, &own), INVALID_ARGUMENT, "alamat_provider");
    bad.engine = (uint32_t)-1;
    FAILS(alamat_parser_open(PACK, &bad, &own), INVALID_ARGUMENT, "alamat_engine");
    bad.size = 0;
    FAILS(alamat_parser_open(PACK, &bad, &own), INVALID_ARGUMENT, "sizeof");
    return true;
}

static bool a_newer_headers_options_work_while_its_fields_are_zero(void) {
    struct {
        alamat_options_t known;
        size_t newer;
    } grown = {options, 1};
    alamat_parser_t *own;
    grown.known.size = sizeof grown;
    FAILS(alamat_parser_open(PACK, &grown.known, &own), UNAVAILABLE, "this release lacks");
    grown.newer = 0;
    CHECK(!alamat_parser_open(PACK, &grown.known, &own) && parses(own));
    alamat_parser_free(own);
    return true;
}

static bool a_bad_text_fails_only_its_row(void) {
    enum { COUNT = 70 };
    alamat_str_t texts[COUNT] = {{"\xff", 1}, {NULL, 0}, {"", 0}};
    alamat_batch_t *batch;
    for (size_t i = 3; i < COUNT; i++) texts[i] = (alamat_str_t){TEXT, strlen(TEXT)};
    CHECK(!alamat_parse_batch(parser, texts, COUNT, NULL, &batch) && batch->rows_count == COUNT);
    alamat_row_t const *const *rows = batch->rows;
    CHECK(rows[0]->status == ALAMAT_STATUS_INVALID_UTF8 && strstr(rows[0]->error.data, "UTF-8"));
    CHECK(rows[1]->status == ALAMAT_STATUS_INVALID_ARGUMENT && !rows[1]->address);
    CHECK(!rows[2]->status && rows[2]->address->elements_count == 0);
    for (size_t i = 3; i < COUNT; i++) CHECK(!rows[i]->error.data && has_street(rows[i]->address));
    alamat_batch_free(batch);
    CHECK(!alamat_parse_batch(parser, NULL, 0, NULL, &batch) && batch->rows_count == 0);
    alamat_batch_free(batch);
    return true;
}

static bool orders_fields_and_labels_check_their_arguments(void) {
    alamat_addresses_t *orders = NULL;
    alamat_address_t *address = NULL;
    alamat_lines_t *label = NULL;
    alamat_regions_t *regions = NULL;
    alamat_fields_t fields = ALAMAT_FIELDS_DEFAULT;
    FAILS(alamat_parse_all(parser, "\xff", 1, NULL, &orders), INVALID_UTF8, "`text`");
    FAILS(alamat_parse_fields(parser, NULL, NULL, &address), INVALID_ARGUMENT, "`fields` is NULL");
    fields.city = "\xff";
    FAILS(alamat_parse_fields(parser, &fields, NULL, &address), INVALID_UTF8, "`city`");
    fields.size = sizeof fields - 1;
    FAILS(alamat_parse_fields(parser, &fields, NULL, &address), INVALID_ARGUMENT, "sizeof(alamat_fields_t)");
    FAILS(alamat_label(parser, NULL, 32, &label), INVALID_ARGUMENT, "`address` is NULL");
    FAILS(alamat_regions_by_system_code(parser, 99, "31", &regions), INVALID_ARGUMENT, "alamat_code_system");
    CHECK(!orders && !address && !label && !regions);
    alamat_addresses_free(NULL), alamat_lines_free(NULL);
    return true;
}

static bool labels_an_order_of_a_paste(void) {
    alamat_addresses_t *orders;
    alamat_lines_t *label;
    CHECK(!alamat_parse_all(parser, TEXT, strlen(TEXT), NULL, &orders) && orders->addresses_count == 1);
    alamat_address_t copy = *orders->addresses[0];
    CHECK(has_street(&copy) && !alamat_label(parser, &copy, 48, &label));
    copy.elements = NULL;
    FAILS(alamat_label(parser, &copy, 48, &label), INVALID_ARGUMENT, "`elements` is NULL");
    alamat_addresses_free(orders);
    CHECK(label->lines_count > 0 && strstr(label->lines[0].data, "Jl. Mawar"));
    alamat_lines_free(label);
    return true;
}

static bool finds_regions(void) {
    alamat_regions_t *found, *provinces, *one, *none;
    CHECK(!alamat_regions_search(parser, "tebet", 5, "31", 2, &found) && found->regions_count == 2);
    CHECK(!strcmp(found->regions[0]->district.data, "Tebet"));
    CHECK(!alamat_regions_children(parser, NULL, &provinces) && provinces->regions_count == 38);
    CHECK(!provinces->regions[0]->regency.data);
    CHECK(!alamat_regions_by_code(parser, "31.74", &one) && one->regions_count == 1);
    CHECK(strstr(one->regions[0]->regency.data, "Jakarta Selatan") && one->regions[0]->latitude < -6);
    CHECK(!alamat_regions_by_code(parser, "31.99", &none) && none->regions_count == 0);
    alamat_regions_free(found), alamat_regions_free(provinces), alamat_regions_free(one), alamat_regions_free(none);
    return true;
}

static void *parse_often(void *right) {
    alamat_address_t *address;
    bool *is_right = right;
    *is_right = !*alamat_last_error();
    for (int i = 0; i < 20; i++) *is_right &= parses(parser) && alamat_parse(parser, NULL, 0, NULL, &address);
    return NULL;
}

static bool eight_threads_share_a_parser_but_not_their_errors(void) {
    pthread_t threads[8];
    bool right[8] = {false};
    FAILS(alamat_parser_info(parser, NULL), INVALID_ARGUMENT, "`out`");
    for (int i = 0; i < 8; i++) pthread_create(&threads[i], NULL, parse_often, &right[i]);
    for (int i = 0; i < 8; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < 8; i++) CHECK(right[i]);
    CHECK(strstr(alamat_last_error(), "`out`"));
    return true;
}

int main(void) {
    bool (*const tests[])(void) = {
        versions_and_info,
        a_result_outlives_its_input_and_parser,
        opens_from_memory,
        opens_from_the_middle_of_a_file,
        null_is_an_error,
        bad_text_is_an_error,
        bad_options_are_errors,
        a_newer_headers_options_work_while_its_fields_are_zero,
        a_bad_text_fails_only_its_row,
        orders_fields_and_labels_check_their_arguments,
        labels_an_order_of_a_paste,
        finds_regions,
        eight_threads_share_a_parser_but_not_their_errors,
    };
    int passed = 0, failed = 0;
    options.threads = 2;
    for (options.engine = ALAMAT_ENGINE_ONNX_RUNTIME; options.engine <= ALAMAT_ENGINE_BUILTIN; options.engine++) {
        if (alamat_parser_open(PACK, &options, &parser)) return puts(alamat_last_error()), 1;
        for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) tests[i]() ? passed++ : failed++;
        alamat_parser_free(parser);
    }
    printf("c: %d passed, %d failed\n", passed, failed);
    return failed > 0;
}
