/* Measures the C ABI: `c FEATURE|median|first|memory|soak PACK ENGINE INPUTS` prints figures. */
#define _POSIX_C_SOURCE 200809L
#include <alamat.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_TEXTS = 10000, PASSES = 7, PARSES = 10000, SOAK_THREADS = 8, SOAK_CALLS = 1000000, SOAK_ROUNDS = 10 };

static alamat_parser_t *parser;
static alamat_str_t texts[MOST_TEXTS];
static double times[MOST_TEXTS];
static size_t count;

static void check(alamat_status_t status) {
    if (status) exit((fprintf(stderr, "%s\n", alamat_last_error()), 1));
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* A line of /proc/self/status. */
static double megabytes(char const *name) {
    char line[256];
    double kibibytes = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, status)) {
        if (!strncmp(line, name, strlen(name))) kibibytes = atof(line + strlen(name));
    }
    fclose(status);
    return kibibytes * 1024 / 1e6;
}

static void parse(size_t index) {
    alamat_address_t *address;
    check(alamat_parse(parser, texts[index % count].data, texts[index % count].length, NULL, &address));
    alamat_address_free(address);
}

static int ascending(void const *a, void const *b) {
    return (*(double const *)a > *(double const *)b) - (*(double const *)a < *(double const *)b);
}

static double single(void) {
    double start = microseconds();
    for (size_t i = 0; i < count; i++) parse(i);
    return (microseconds() - start) / (double)count;
}

static double median(void) {
    for (size_t i = 0; i < count; i++) {
        double start = microseconds();
        parse(i);
        times[i] = microseconds() - start;
    }
    qsort(times, count, sizeof *times, ascending);
    return times[count / 2];
}

static double batch(void) {
    double start = microseconds();
    alamat_batch_t *rows;
    check(alamat_parse_batch(parser, texts, count, NULL, &rows));
    alamat_batch_free(rows);
    return (microseconds() - start) / (double)count;
}

static double orders(void) {
    double start = microseconds();
    for (size_t i = 0; i < count; i++) {
        alamat_addresses_t *found;
        check(alamat_parse_all(parser, texts[i].data, texts[i].length, NULL, &found));
        alamat_addresses_free(found);
    }
    return (microseconds() - start) / (double)count;
}

static double fields(void) {
    double start = microseconds();
    for (size_t i = 0; i < count; i++) {
        alamat_fields_t form = ALAMAT_FIELDS_DEFAULT;
        alamat_address_t *address;
        form.recipient = "Dewi";
        form.address = texts[i].data;
        check(alamat_parse_fields(parser, &form, NULL, &address));
        alamat_address_free(address);
    }
    return (microseconds() - start) / (double)count;
}

static double label(void) {
    static alamat_address_t *addresses[MOST_TEXTS];
    for (size_t i = 0; i < count; i++) check(alamat_parse(parser, texts[i].data, texts[i].length, NULL, &addresses[i]));
    double start = microseconds();
    for (size_t i = 0; i < count; i++) {
        alamat_lines_t *lines;
        check(alamat_label(parser, addresses[i], 32, &lines));
        alamat_lines_free(lines);
    }
    double time = microseconds() - start;
    for (size_t i = 0; i < count; i++) alamat_address_free(addresses[i]);
    return time / (double)count;
}

static double search(void) {
    double start = microseconds();
    for (size_t i = 0; i < count; i++) {
        alamat_regions_t *regions;
        check(alamat_regions_search(parser, texts[i].data, texts[i].length, NULL, 10, &regions));
        alamat_regions_free(regions);
    }
    return (microseconds() - start) / (double)count;
}

static void print_best(double (*pass)(void)) {
    double best = pass();
    for (int i = 0; i < PASSES; i++) {
        double next = pass();
        if (next < best) best = next;
    }
    printf("%.2f\n", best);
}

static void *soak_share(void *unused) {
    for (size_t i = 0; i < SOAK_CALLS / SOAK_ROUNDS / SOAK_THREADS; i++) parse(i);
    return unused;
}

/* The private memory after each round. */
static void soak(void) {
    for (int round = 0; round < SOAK_ROUNDS; round++) {
        pthread_t threads[SOAK_THREADS];
        for (int i = 0; i < SOAK_THREADS; i++) pthread_create(&threads[i], NULL, soak_share, NULL);
        for (int i = 0; i < SOAK_THREADS; i++) pthread_join(threads[i], NULL);
        printf("%.2f\n", megabytes("RssAnon:"));
    }
}

int main(int argc, char **argv) {
    FILE *inputs = argc == 5 ? fopen(argv[4], "r") : NULL;
    if (!inputs) return puts("`make bench` runs this benchmark"), 2;
    char *text = NULL;
    for (size_t room = 0; count < MOST_TEXTS && getdelim(&text, &room, '\0', inputs) > 0; count++) {
        texts[count] = (alamat_str_t){strdup(text), strlen(text)};
    }
    char const *mode = argv[1];
    alamat_options_t options = ALAMAT_OPTIONS_DEFAULT;
    options.engine = strcmp(argv[3], "builtin") ? ALAMAT_ENGINE_ONNX_RUNTIME : ALAMAT_ENGINE_BUILTIN;
    double start = microseconds();
    check(alamat_parser_open(argv[2], &options, &parser));
    parse(0);
    if (!strcmp(mode, "first")) printf("%.0f\n", microseconds() - start);
    if (!strcmp(mode, "single")) print_best(single);
    if (!strcmp(mode, "median")) print_best(median);
    if (!strcmp(mode, "batch")) print_best(batch);
    if (!strcmp(mode, "orders")) print_best(orders);
    if (!strcmp(mode, "fields")) print_best(fields);
    if (!strcmp(mode, "label")) print_best(label);
    if (!strcmp(mode, "search")) print_best(search);
    if (!strcmp(mode, "soak")) soak();
    if (!strcmp(mode, "memory")) {
        for (size_t i = 0; i < PARSES; i++) parse(i);
        printf("%.2f %.2f\n", megabytes("RssAnon:"), megabytes("VmRSS:"));
    }
    alamat_parser_free(parser);
    return 0;
}
