#include <alamat.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s PACK TEXT\n", argv[0]);
        return 2;
    }
    alamat_parser_t *parser = NULL;
    alamat_address_t *address = NULL;
    if (alamat_parser_open(argv[1], NULL, &parser) ||
        alamat_parse(parser, argv[2], strlen(argv[2]), NULL, &address)) {
        fprintf(stderr, "%s\n", alamat_last_error());
        alamat_parser_free(parser);
        return 1;
    }
    for (size_t i = 0; i < address->elements_count; i++) {
        printf("%s: %s\n", address->elements[i]->label.data, address->elements[i]->value.data);
    }
    if (address->region) printf("region: %s\n", address->region->code.data);
    alamat_address_free(address);
    alamat_parser_free(parser);
    return 0;
}
