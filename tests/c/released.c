/* A program that was built with the first release's header, whose structs are smaller. */
#include <stdio.h>
#include <string.h>

#include "../fixtures/first-release/alamat.h"

int main(void) {
    static char const text[] = "Jl. Mawar No. 5, Tebet, Jakarta Selatan 60111";
    /* A library that reads past a struct's end finds bytes that are no valid pointer or number. */
    struct {
        alamat_options_t options;
        unsigned char after_options[64];
        alamat_hints_t hints;
        unsigned char after_hints[64];
    } given;
    memset(&given, 0xff, sizeof given);
    given.options = (alamat_options_t)ALAMAT_OPTIONS_DEFAULT;
    given.hints = (alamat_hints_t)ALAMAT_HINTS_DEFAULT;
    given.options.threads = 3;
    given.hints.country = "id";

    alamat_parser_t *parser;
    alamat_info_t const *info;
    alamat_address_t *address;
    if (alamat_parser_open("models/id.alamat", &given.options, &parser) || alamat_parser_info(parser, &info) ||
        alamat_parse(parser, text, strlen(text), &given.hints, &address)) {
        return puts(alamat_last_error()), 1;
    }
    bool mismatch = false;
    for (size_t i = 0; i < address->problems_count; i++) {
        alamat_problem_t const *problem = address->problems[i];
        mismatch |= problem->kind == ALAMAT_PROBLEM_KIND_POSTCODE_MISMATCH && strstr(problem->message_indonesian.data, "60111");
    }
    bool right = alamat_abi_version() == ALAMAT_ABI_VERSION && info->threads == 3 && mismatch &&
                 !strcmp(alamat_address_get(address, ALAMAT_LABEL_STREET)->value.data, "Jl. Mawar") &&
                 !strcmp(address->region->code.data, "31.74.01") && address->region->alternatives_count == 0 &&
                 strstr(address->formatted.data, "Jl. Mawar");
    if (!right) puts("a program of the first release gets a wrong result");
    alamat_address_free(address);
    alamat_parser_free(parser);
    return !right;
}
