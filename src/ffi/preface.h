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
