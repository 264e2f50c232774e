/* A host that loads the library as a plug-in, unloads it, and exits with a parser still open. */
#include <alamat.h>
#include <dlfcn.h>
#include <stdio.h>

#define CALL(function) ((__typeof__(&function))dlsym(library, #function))

static alamat_parser_t *parser;

int main(int argc, char **argv) {
    enum { ROUNDS = 5 };
    for (int round = 1; round <= ROUNDS && argc == 2; round++) {
        void *library = dlopen(argv[1], RTLD_NOW);
        if (!library) return puts(dlerror()), 1;
        alamat_options_t options = ALAMAT_OPTIONS_DEFAULT;
        options.engine = round % 2 ? ALAMAT_ENGINE_ONNX_RUNTIME : ALAMAT_ENGINE_BUILTIN;
        alamat_address_t *address;
        if (CALL(alamat_parser_open)("models/id.alamat", &options, &parser) ||
            CALL(alamat_parse)(parser, "Jl. Mawar 5", 11, NULL, &address)) {
            return puts(CALL(alamat_last_error)()), 1;
        }
        CALL(alamat_address_free)(address);
        if (round < ROUNDS) CALL(alamat_parser_free)(parser);
        if (dlclose(library)) return puts(dlerror()), 1;
    }
    return !parser;
}
