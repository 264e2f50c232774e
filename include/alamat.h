/* alamat: an on-device address parser.
 *
 * Generated from src/ffi by `make generate`. Do not edit.
 *
 *     alamat_parser_t *parser;
 *     alamat_address_t *address;
 *     if (alamat_parser_open("id.alamat", NULL, &parser)) fail(alamat_last_error());
 *     if (alamat_parse(parser, text, strlen(text), NULL, &address)) fail(alamat_last_error());
 *     if (address->verdict == ALAMAT_VERDICT_SHIP) puts(address->formatted.data);
 *     if (address->verdict == ALAMAT_VERDICT_ASK) puts(address->question.data);
 *     alamat_address_free(address);
 *     alamat_parser_free(parser);
 *
 * Errors     A call that can fail returns a status, and writes `out` only on success. NULL where
 *            it is not allowed, invalid UTF-8, a value outside an enum and a bug in the library
 *            all give a status, with a message from `alamat_last_error`.
 * Ownership  What `out` receives is yours, unless the function says otherwise: free it once, with
 *            the `_free` function of its type. All that a result points to belongs to the result.
 * Lifetimes  Arguments are read during the call only, except by `alamat_parser_open_borrowed`.
 *            Results hold copies, so they outlive both the input and the parser.
 * Threads    Parsers and results are immutable. Any number of threads may use one at once, and any
 *            thread may free it afterwards.
 * Growth     Later releases may add enum values, and fields at the end of any struct but
 *            `alamat_str_t`. Results are therefore reached through pointers. Options, hints and
 *            fields carry their `size`, so a program keeps running on a newer library.
 */

#ifndef ALAMAT_H
#define ALAMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "alamat_constants.h"
#include "alamat_labels.h"

/** The initializer of an `alamat_options_t`: the best engine and provider at hand, on one thread. */
#define ALAMAT_OPTIONS_DEFAULT {sizeof(alamat_options_t), ALAMAT_ENGINE_AUTO, ALAMAT_PROVIDER_AUTO, 1, NULL}

/** The initializer of an `alamat_hints_t`: nothing is known. */
#define ALAMAT_HINTS_DEFAULT {sizeof(alamat_hints_t), false, NULL, NULL}

/** The initializer of an `alamat_fields_t`: no field is filled in. */
#define ALAMAT_FIELDS_DEFAULT {sizeof(alamat_fields_t), NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL}

#ifdef __cplusplus
extern "C" {
#endif


#include <stddef.h>
#include <stdint.h>

/** \brief
 *  The ABI version of the loaded library. It must equal `ALAMAT_ABI_VERSION`.
 */
uint32_t
alamat_abi_version (void);

/** \brief
 *  UTF-8 text. In a result, a zero follows its `length` bytes, so `data` is a C string too,
 *  and `data` is NULL where an optional text is absent.
 */
typedef struct alamat_str {
    /** \brief
     *  The first byte.
     */
    char const * data;

    /** \brief
     *  The number of bytes.
     */
    size_t length;
} alamat_str_t;

/** \brief
 *  One labelled part of an address.
 */
typedef struct alamat_element {
    /** \brief
     *  One of the pack's labels, such as `street`.
     */
    alamat_str_t label;

    /** \brief
     *  Exactly the input between `start` and `end`.
     */
    alamat_str_t text;

    /** \brief
     *  The text with cut-off words completed, or its canonical form.
     */
    alamat_str_t value;

    /** \brief
     *  Where the text starts in the input. It counts bytes.
     */
    size_t start;

    /** \brief
     *  Where the text ends in the input, exclusive. It counts bytes.
     */
    size_t end;

    /** \brief
     *  The probability, from 0 to 1, that the label, the extent and the value are right.
     */
    float confidence;

    /** \brief
     *  Other values that are possible, the likeliest first.
     */
    alamat_str_t const * suggestions;

    /** \brief
     *  The number of `suggestions`.
     */
    size_t suggestions_count;
} alamat_element_t;

/** \brief
 *  A courier's own id for a region.
 */
typedef struct alamat_courier_area {
    /** \brief
     *  The name under which the courier's table was imported.
     */
    alamat_str_t courier;

    /** \brief
     *  The id in that table.
     */
    alamat_str_t id;
} alamat_courier_area_t;

/** \brief
 *  A region of the official list, with the levels above it.
 */
typedef struct alamat_region {
    /** \brief
     *  The official dotted code, such as `31.74` or `31.74.01.1002`.
     */
    alamat_str_t code;

    /** \brief
     *  The province's official name.
     */
    alamat_str_t province;

    /** \brief
     *  The official name of the regency or city. Optional.
     */
    alamat_str_t regency;

    /** \brief
     *  The district's official name. Optional.
     */
    alamat_str_t district;

    /** \brief
     *  The village's official name. Optional.
     */
    alamat_str_t village;

    /** \brief
     *  The postcode, where the region has exactly one. Optional.
     */
    alamat_str_t postcode;

    /** \brief
     *  The latitude of the region's centre. When absent, it is NaN.
     */
    double latitude;

    /** \brief
     *  The longitude of the region's centre. When absent, it is NaN.
     */
    double longitude;

    /** \brief
     *  Your own id for the region, where the pack was given one. Optional.
     */
    alamat_str_t external_id;

    /** \brief
     *  The probability, from 0 to 1, that the address lies in this region.
     */
    float confidence;

    /** \brief
     *  Other regions that the text could mean, the likeliest first. Theirs are empty.
     */
    struct alamat_region const * const * alternatives;

    /** \brief
     *  The number of `alternatives`.
     */
    size_t alternatives_count;

    /** \brief
     *  The region's id at each courier whose area table the pack was given.
     */
    alamat_courier_area_t const * const * couriers;

    /** \brief
     *  The number of `couriers`.
     */
    size_t couriers_count;
} alamat_region_t;

/** \brief
 *  Something to check before a parcel ships.
 */
typedef struct alamat_problem {
    /** \brief
     *  Which problem it is. It is a value of `enum alamat_problem_kind`.
     */
    uint32_t kind;

    /** \brief
     *  The problem in English.
     */
    alamat_str_t message;

    /** \brief
     *  The problem in Indonesian.
     */
    alamat_str_t message_indonesian;

    /** \brief
     *  How much it matters. It is a value of `enum alamat_severity`.
     */
    uint32_t severity;

    /** \brief
     *  The label of the element that is wrong or missing, if one is. Optional.
     */
    alamat_str_t element;

    /** \brief
     *  The form's field that is at fault, in a result of `parse_fields`. Optional.
     */
    alamat_str_t field;
} alamat_problem_t;

/** \brief
 *  Some words that are no part of the address.
 */
typedef struct alamat_unparsed {
    /** \brief
     *  Exactly the input between `start` and `end`.
     */
    alamat_str_t text;

    /** \brief
     *  Where the text starts in the input. It counts bytes.
     */
    size_t start;

    /** \brief
     *  Where the text ends in the input, exclusive. It counts bytes.
     */
    size_t end;
} alamat_unparsed_t;

/** \brief
 *  A point on the map that the text gives.
 */
typedef struct alamat_position {
    /** \brief
     *  Degrees north.
     */
    double latitude;

    /** \brief
     *  Degrees east.
     */
    double longitude;

    /** \brief
     *  What it was read from. It is a value of `enum alamat_position_source`.
     */
    uint32_t source;
} alamat_position_t;

/** \brief
 *  A parsed address.
 */
typedef struct alamat_address {
    /** \brief
     *  The input, unchanged.
     */
    alamat_str_t text;

    /** \brief
     *  The country, as a lower-case ISO 3166-1 code. Optional.
     */
    alamat_str_t country;

    /** \brief
     *  The country's main language, from a pack that guesses the country. Optional.
     */
    alamat_str_t language;

    /** \brief
     *  What the text asks for, from a pack with an intent head. Optional.
     */
    alamat_str_t intent;

    /** \brief
     *  The probability, from 0 to 1, that the elements are all right.
     */
    float confidence;

    /** \brief
     *  The parts of the address, in text order. They never overlap.
     */
    alamat_element_t const * const * elements;

    /** \brief
     *  The number of `elements`.
     */
    size_t elements_count;

    /** \brief
     *  The deepest official region that the text supports. When absent, it is NULL.
     */
    alamat_region_t const * region;

    /** \brief
     *  What to check before shipping.
     */
    alamat_problem_t const * const * problems;

    /** \brief
     *  The number of `problems`.
     */
    size_t problems_count;

    /** \brief
     *  The address in postal order.
     */
    alamat_str_t formatted;

    /** \brief
     *  Each stretch of words that is neither an element nor its marker, in text order.
     */
    alamat_unparsed_t const * const * unparsed;

    /** \brief
     *  The number of `unparsed`.
     */
    size_t unparsed_count;

    /** \brief
     *  What to do with the order. It is a value of `enum alamat_verdict`.
     */
    uint32_t verdict;

    /** \brief
     *  With the verdict `ask`, a message that the seller can send to the buyer as it is. Optional.
     */
    alamat_str_t question;

    /** \brief
     *  A string that is equal for two texts that name one door, if the text names one. Optional.
     */
    alamat_str_t key;

    /** \brief
     *  Where the door is, if the text has a Plus Code, a map link or coordinates. When absent, it is
     *  NULL.
     */
    alamat_position_t const * position;

    /** \brief
     *  The address below its region, tidied, for a form that has its own region fields.
     */
    alamat_str_t street_line;
} alamat_address_t;

/** \brief
 *  Frees the result of `alamat_parse` or `alamat_parse_fields`, with all that it points to.
 *  NULL is ignored.
 */
void
alamat_address_free (
    alamat_address_t * address);

/** \brief
 *  The first element with this label, which belongs to the address.
 *  NULL if there is none, or if an argument is NULL.
 */
alamat_element_t const *
alamat_address_get (
    alamat_address_t const * address,
    char const * label);

/** \brief
 *  The orders of one text.
 */
typedef struct alamat_addresses {
    /** \brief
     *  One address for each order, in text order.
     */
    alamat_address_t const * const * addresses;

    /** \brief
     *  The number of `addresses`.
     */
    size_t addresses_count;
} alamat_addresses_t;

/** \brief
 *  Frees the result of `alamat_parse_all`, with all its addresses. NULL is ignored.
 */
void
alamat_addresses_free (
    alamat_addresses_t * addresses);

/** \brief
 *  How a call ended. Later releases may add values: treat an unknown one as a failure.
 *  After a failure, `alamat_last_error` has the cause.
 */
/** \remark Has the same ABI as `uint32_t` **/
#ifdef DOXYGEN
typedef
#endif
enum alamat_status {
    /** \brief
     *  The call succeeded.
     */
    ALAMAT_STATUS_OK = 0,
    /** \brief
     *  An argument is null, out of range, or of no use with this pack.
     */
    ALAMAT_STATUS_INVALID_ARGUMENT = 1,
    /** \brief
     *  A text is not valid UTF-8.
     */
    ALAMAT_STATUS_INVALID_UTF8 = 2,
    /** \brief
     *  A text is longer than the limit.
     */
    ALAMAT_STATUS_TEXT_TOO_LONG = 3,
    /** \brief
     *  A file could not be read.
     */
    ALAMAT_STATUS_IO = 4,
    /** \brief
     *  The bytes are something other than a pack.
     */
    ALAMAT_STATUS_NOT_A_PACK = 5,
    /** \brief
     *  The pack has a format that this release does not read.
     */
    ALAMAT_STATUS_PACK_VERSION = 6,
    /** \brief
     *  The pack is truncated or corrupt.
     */
    ALAMAT_STATUS_DAMAGED_PACK = 7,
    /** \brief
     *  An engine, provider or feature that is needed cannot be had.
     */
    ALAMAT_STATUS_UNAVAILABLE = 8,
    /** \brief
     *  The engine failed to load or run the model.
     */
    ALAMAT_STATUS_ENGINE = 9,
    /** \brief
     *  A bug in alamat stopped the call. The parser is still usable.
     */
    ALAMAT_STATUS_PANIC = 10,
}
#ifndef DOXYGEN
; typedef uint32_t
#endif
alamat_status_t;

/** \brief
 *  What came of one text of a batch.
 */
typedef struct alamat_row {
    /** \brief
     *  Whether this text was parsed.
     */
    alamat_status_t status;

    /** \brief
     *  Why it was not. Absent on success.
     */
    alamat_str_t error;

    /** \brief
     *  The address, which belongs to the batch. NULL on failure.
     */
    alamat_address_t const * address;
} alamat_row_t;

/** \brief
 *  The results of a batch.
 */
typedef struct alamat_batch {
    /** \brief
     *  One row for each text, in order.
     */
    alamat_row_t const * const * rows;

    /** \brief
     *  The number of `rows`.
     */
    size_t rows_count;
} alamat_batch_t;

/** \brief
 *  Frees the result of `alamat_parse_batch`, with all its addresses. NULL is ignored.
 */
void
alamat_batch_free (
    alamat_batch_t * batch);

/** \brief
 *  Parses addresses with one pack. It is immutable: open one, and call it from any number of
 *  threads at once. Free it with `alamat_parser_free`.
 */
typedef struct alamat_parser alamat_parser_t;

/** \brief
 *  The lines to print on a parcel.
 */
typedef struct alamat_lines {
    /** \brief
     *  The lines, without line breaks.
     */
    alamat_str_t const * lines;

    /** \brief
     *  The number of `lines`.
     */
    size_t lines_count;
} alamat_lines_t;

/** \brief
 *  The lines to print on a parcel, each at most `width` characters wide. `address` is a result, or
 *  a copy of one in your own memory: this call never reads a field that a later
 *  release adds to a struct. Free the result with `alamat_lines_free`.
 */
alamat_status_t
alamat_label (
    alamat_parser_t const * parser,
    alamat_address_t const * address,
    size_t width,
    alamat_lines_t * * out);

/** \brief
 *  Why this thread's latest failed call failed, in English; empty if none has. Never NULL.
 *  The string is valid until another call fails on this thread.
 */
char const *
alamat_last_error (void);

/** \brief
 *  Frees the result of `alamat_label`. NULL is ignored.
 */
void
alamat_lines_free (
    alamat_lines_t * lines);


#include <stdbool.h>

/** \brief
 *  What a caller knows or wants for one call. Start from `ALAMAT_HINTS_DEFAULT`, or pass NULL.
 */
typedef struct alamat_hints {
    /** \brief
     *  `sizeof(alamat_hints_t)`, which lets later releases add fields.
     */
    size_t size;

    /** \brief
     *  Tag again with known words replaced by placeholders, and keep the surest round.
     */
    bool delexicalize;

    /** \brief
     *  The address's country as an ISO 3166-1 two-letter code, or NULL.
     */
    char const * country;

    /** \brief
     *  The least confidence, from 0 to 1, of an address with the verdict `ship`, or NULL for the pack's.
     */
    float const * ship_threshold;
} alamat_hints_t;

/** \brief
 *  Parses one address, or a message that holds one: `length` bytes of UTF-8, which need no final
 *  zero. An empty text gives an empty address. `hints` may be NULL.
 *  Free the result with `alamat_address_free`.
 */
alamat_status_t
alamat_parse (
    alamat_parser_t const * parser,
    char const * text,
    size_t length,
    alamat_hints_t const * hints,
    alamat_address_t * * out);

/** \brief
 *  Parses a text that may hold several orders, and gives one address for each: none if it has no
 *  address. An address's `text` is its order's stretch of the input, and its offsets count from there.
 *  `hints` may be NULL. Free the result with `alamat_addresses_free`.
 */
alamat_status_t
alamat_parse_all (
    alamat_parser_t const * parser,
    char const * text,
    size_t length,
    alamat_hints_t const * hints,
    alamat_addresses_t * * out);

/** \brief
 *  Parses `count` texts on up to `threads` threads.
 *  A bad text fails its own row only. `hints` may be NULL, and so may `texts` when `count` is 0.
 *  Free the result with `alamat_batch_free`.
 */
alamat_status_t
alamat_parse_batch (
    alamat_parser_t const * parser,
    alamat_str_t const * texts,
    size_t count,
    alamat_hints_t const * hints,
    alamat_batch_t * * out);

/** \brief
 *  An address that is already split over a form's fields. Start from `ALAMAT_FIELDS_DEFAULT`.
 *  Each field is UTF-8 that ends with a zero, or NULL.
 */
typedef struct alamat_fields {
    /** \brief
     *  `sizeof(alamat_fields_t)`, which lets later releases add fields.
     */
    size_t size;

    /** \brief
     *  Who receives the parcel.
     */
    char const * recipient;

    /** \brief
     *  The recipient's phone number.
     */
    char const * phone;

    /** \brief
     *  The street line, which may repeat the other fields.
     */
    char const * address;

    /** \brief
     *  A second line, such as a building or a landmark.
     */
    char const * second_line;

    /** \brief
     *  The village or suburb.
     */
    char const * village;

    /** \brief
     *  The district.
     */
    char const * district;

    /** \brief
     *  The regency or city.
     */
    char const * city;

    /** \brief
     *  The province or state.
     */
    char const * province;

    /** \brief
     *  The postcode.
     */
    char const * postcode;
} alamat_fields_t;

/** \brief
 *  Parses an address that is already split over a form's fields. The result's `text` has the fields
 *  that are filled in, a line each. `hints` may be NULL. Free the result with `alamat_address_free`.
 */
alamat_status_t
alamat_parse_fields (
    alamat_parser_t const * parser,
    alamat_fields_t const * fields,
    alamat_hints_t const * hints,
    alamat_address_t * * out);

/** \brief
 *  Frees a parser that no thread is using. Its other results stay valid.
 *  NULL is ignored.
 */
void
alamat_parser_free (
    alamat_parser_t * parser);

/** \brief
 *  A parser's pack, and the engine and provider that really run.
 */
typedef struct alamat_info {
    /** \brief
     *  The pack's name.
     */
    alamat_str_t pack;

    /** \brief
     *  What the pack is for.
     */
    alamat_str_t description;

    /** \brief
     *  The pack's size in bytes.
     */
    size_t pack_bytes;

    /** \brief
     *  The tagger's architecture.
     */
    alamat_str_t architecture;

    /** \brief
     *  The labels that elements can have.
     */
    alamat_str_t const * labels;

    /** \brief
     *  The number of `labels`.
     */
    size_t labels_count;

    /** \brief
     *  The engine that runs; never `Auto`. It is a value of `enum alamat_engine`.
     */
    uint32_t engine;

    /** \brief
     *  The engine's name and version.
     */
    alamat_str_t engine_version;

    /** \brief
     *  The provider that runs; never `Auto`. It is a value of `enum alamat_provider`.
     */
    uint32_t provider;

    /** \brief
     *  Why this engine and provider were chosen.
     */
    alamat_str_t reason;

    /** \brief
     *  How many threads one batch may use.
     */
    size_t threads;
} alamat_info_t;

/** \brief
 *  The parser's pack, and the engine and provider that really run. The result belongs to the
 *  parser: do not free it, and do not use it after the parser is freed.
 */
alamat_status_t
alamat_parser_info (
    alamat_parser_t const * parser,
    alamat_info_t const * * out);

/** \brief
 *  How a parser runs. Start from `ALAMAT_OPTIONS_DEFAULT`, or pass NULL for the defaults.
 */
typedef struct alamat_options {
    /** \brief
     *  `sizeof(alamat_options_t)`, which lets later releases add fields.
     */
    size_t size;

    /** \brief
     *  What runs the model: a value of `enum alamat_engine`.
     */
    uint32_t engine;

    /** \brief
     *  The hardware that runs it: a value of `enum alamat_provider`.
     */
    uint32_t provider;

    /** \brief
     *  How many threads one batch may use: 1 by default, and 0 means one per core.
     */
    size_t threads;

    /** \brief
     *  The ONNX Runtime library to load, or NULL to search for it.
     */
    char const * runtime_path;
} alamat_options_t;

/** \brief
 *  Maps the pack file at `path` and opens a parser on it. `options` may be NULL.
 *  While the parser is open, replace the file by renaming, never by writing into it.
 */
alamat_status_t
alamat_parser_open (
    char const * path,
    alamat_options_t const * options,
    alamat_parser_t * * out);

/** \brief
 *  Opens a parser on a pack in memory, without a copy. The bytes, of any alignment, must stay
 *  valid and unchanged until the parser is freed. `options` may be NULL.
 */
alamat_status_t
alamat_parser_open_borrowed (
    uint8_t const * bytes,
    size_t length,
    alamat_options_t const * options,
    alamat_parser_t * * out);

/** \brief
 *  Opens a parser on a copy of a pack in memory. `options` may be NULL.
 */
alamat_status_t
alamat_parser_open_bytes (
    uint8_t const * bytes,
    size_t length,
    alamat_options_t const * options,
    alamat_parser_t * * out);

/** \brief
 *  Maps the `length` bytes at any `offset` of an open file, such as an Android asset, and opens a
 *  parser on them. The descriptor stays yours, and may be closed at once. `options` may be NULL.
 *  On Windows this returns `ALAMAT_STATUS_UNAVAILABLE`.
 */
alamat_status_t
alamat_parser_open_descriptor (
    int32_t descriptor,
    uint64_t offset,
    uint64_t length,
    alamat_options_t const * options,
    alamat_parser_t * * out);

/** \brief
 *  The answer to a question about regions.
 */
typedef struct alamat_regions {
    /** \brief
     *  The regions, in order.
     */
    alamat_region_t const * const * regions;

    /** \brief
     *  The number of `regions`.
     */
    size_t regions_count;
} alamat_regions_t;

/** \brief
 *  The one region with this code, or none. Free the result with `alamat_regions_free`.
 */
alamat_status_t
alamat_regions_by_code (
    alamat_parser_t const * parser,
    char const * code,
    alamat_regions_t * * out);

/** \brief
 *  The one region that has this code in another system, or none. `code_system` is a value of
 *  `enum alamat_code_system`. Free the result with `alamat_regions_free`.
 */
alamat_status_t
alamat_regions_by_system_code (
    alamat_parser_t const * parser,
    uint32_t code_system,
    char const * code,
    alamat_regions_t * * out);

/** \brief
 *  The regions directly inside the one whose code is `parent`; for NULL, the provinces.
 *  Free the result with `alamat_regions_free`.
 */
alamat_status_t
alamat_regions_children (
    alamat_parser_t const * parser,
    char const * parent,
    alamat_regions_t * * out);

/** \brief
 *  Frees a list of regions, with all that it points to. NULL is ignored.
 */
void
alamat_regions_free (
    alamat_regions_t * regions);

/** \brief
 *  At most `limit` regions whose names best continue the `length` bytes of UTF-8 that were typed.
 *  `parent` is the code of a region to search inside, or NULL.
 *  Free the result with `alamat_regions_free`.
 */
alamat_status_t
alamat_regions_search (
    alamat_parser_t const * parser,
    char const * query,
    size_t length,
    char const * parent,
    size_t limit,
    alamat_regions_t * * out);

/** \brief
 *  The library's release, such as "0.1.0". The string is static.
 */
char const *
alamat_version (void);


#ifdef __cplusplus
} /* extern \"C\" */
#endif

#endif /* ALAMAT_H */
