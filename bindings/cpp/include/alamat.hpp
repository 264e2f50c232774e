// The C++17 API of alamat, an on-device address parser. Link with libalamat.
//
//     alamat::Parser parser("id.alamat");
//     alamat::Address address = parser.parse("Jl. Mawar No. 5, Tebet, Jakarta Selatan");
//
// Texts are UTF-8. Results are plain values that outlive their parser. A failed call throws `Error`.

#pragma once

#include <filesystem>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <variant>

#include "alamat/views.hpp"

namespace alamat {

/// The most bytes of one text.
inline constexpr std::size_t max_text_bytes = ALAMAT_MAX_TEXT_BYTES;

/// The loaded library's release, such as "0.1.0".
inline std::string_view version() noexcept { return alamat_version(); }

/// What came of one text of a batch: an address, or the reason why there is none.
class Row {
public:
    explicit Row(Address address) : outcome_(std::move(address)) {}
    explicit Row(Error error) : outcome_(std::move(error)) {}

    /// Whether the text was parsed.
    explicit operator bool() const noexcept { return !error(); }

    /// The address. Throws the row's error if the text failed.
    const Address& address() const {
        if (error()) throw *error();
        return std::get<Address>(outcome_);
    }

    /// Why the text failed, or null.
    const Error* error() const noexcept { return std::get_if<Error>(&outcome_); }

private:
    std::variant<Address, Error> outcome_;
};

/// Parses addresses with one pack. It is immutable: open one, and call it from any number of threads.
/// It can be moved but not copied; a call on one that was moved from throws.
class Parser {
public:
    /// Maps a pack file. While it is open, replace the file by renaming, never by writing into it.
    explicit Parser(const std::filesystem::path& path, const Options& options = {}) {
        const auto utf8 = path.u8string();
        const std::string name(utf8.begin(), utf8.end());
        open(options, alamat_parser_open, detail::terminated(name, "path"));
    }

    /// Uses a copy of a pack that is in memory.
    static Parser from_bytes(const void* bytes, std::size_t size, const Options& options = {}) {
        Parser parser;
        parser.open(options, alamat_parser_open_bytes, static_cast<const std::uint8_t*>(bytes), size);
        return parser;
    }

    /// Uses a pack in memory without a copy. The bytes must stay, unchanged, as long as the parser.
    static Parser from_borrowed(const void* bytes, std::size_t size, const Options& options = {}) {
        Parser parser;
        parser.open(options, alamat_parser_open_borrowed, static_cast<const std::uint8_t*>(bytes), size);
        return parser;
    }

    /// Maps a pack that lies anywhere inside an open file. The descriptor may be closed at once.
    static Parser from_descriptor(int descriptor, std::uint64_t offset, std::uint64_t length,
                                  const Options& options = {}) {
        Parser parser;
        parser.open(options, alamat_parser_open_descriptor, descriptor, offset, length);
        return parser;
    }

    /// The pack, and the engine and provider that really run.
    [[nodiscard]] Info info() const {
        const alamat_info_t* info = nullptr;
        detail::check(alamat_parser_info(handle_.get(), &info));
        return detail::read<Info>(*info);
    }

    /// Parses one address, or a message that holds one.
    [[nodiscard]] Address parse(std::string_view text, const Hints& hints = {}) const {
        const alamat_hints_t view = detail::view_of(hints);
        const alamat_str_t bytes = detail::view_of(text);
        return detail::read<Address>(*call(alamat_address_free, alamat_parse, bytes.data, bytes.length, &view));
    }

    /// Parses a text that may hold several orders, and gives one result for each: none if it has no address.
    /// A result's `text` is its order's stretch of the input, and its offsets count from there.
    [[nodiscard]] std::vector<Address> parse_all(std::string_view text, const Hints& hints = {}) const {
        const alamat_hints_t view = detail::view_of(hints);
        const alamat_str_t bytes = detail::view_of(text);
        const auto orders = call(alamat_addresses_free, alamat_parse_all, bytes.data, bytes.length, &view);
        return detail::read_all<Address>(orders->addresses, orders->addresses_count);
    }

    /// Parses an address that is already split over a form's fields.
    /// The result's `text` has the fields that are filled in, a line each.
    [[nodiscard]] Address parse_fields(const Fields& fields, const Hints& hints = {}) const {
        const alamat_fields_t form = detail::view_of(fields);
        const alamat_hints_t view = detail::view_of(hints);
        return detail::read<Address>(*call(alamat_address_free, alamat_parse_fields, &form, &view));
    }

    /// The lines to print on a parcel, each at most `width` characters wide.
    [[nodiscard]] std::vector<std::string> label(const Address& address, std::size_t width) const {
        detail::Arena arena;
        const auto label = call(alamat_lines_free, alamat_label, detail::lend(address, arena), width);
        return detail::read_all<std::string>(label->lines, label->lines_count);
    }

    /// Parses many texts. Each gets its own row, in order.
    /// `texts` is any container of strings or string views.
    template <class Texts = std::initializer_list<std::string_view>>
    [[nodiscard]] std::vector<Row> parse_batch(const Texts& texts, const Hints& hints = {}) const {
        static_assert(std::is_reference_v<decltype(*std::begin(texts))> ||
                          std::is_trivially_copyable_v<decltype(*std::begin(texts))>,
                      "a range that makes its strings on the fly must be stored first");
        const alamat_hints_t view = detail::view_of(hints);
        std::vector<alamat_str_t> views;
        for (const auto& text : texts) views.push_back(detail::view_of(std::string_view(text)));
        const auto batch = call(alamat_batch_free, alamat_parse_batch, views.data(), views.size(), &view);
        std::vector<Row> rows;
        rows.reserve(batch->rows_count);
        for (std::size_t index = 0; index < batch->rows_count; ++index) {
            const alamat_row_t& row = *batch->rows[index];
            if (row.address) {
                rows.emplace_back(detail::read<Address>(*row.address));
            } else {
                rows.emplace_back(Error(static_cast<ErrorKind>(row.status), row.error.data));
            }
        }
        return rows;
    }

    /// The regions whose names best continue what was typed, inside `parent` (a code) if given.
    [[nodiscard]] std::vector<Region> search_regions(std::string_view query,
                                                     std::optional<std::string_view> parent = {},
                                                     std::size_t limit = 10) const {
        const alamat_str_t bytes = detail::view_of(query);
        const std::optional<std::string> code(parent);
        return regions(alamat_regions_search, bytes.data, bytes.length, detail::terminated(code, "parent"), limit);
    }

    /// The regions directly inside the one with this code; without a code, the provinces.
    [[nodiscard]] std::vector<Region> region_children(std::optional<std::string_view> parent = {}) const {
        const std::optional<std::string> code(parent);
        return regions(alamat_regions_children, detail::terminated(code, "parent"));
    }

    /// The region with this code, if there is one.
    [[nodiscard]] std::optional<Region> region(std::string_view code) const {
        return region_by_code(CodeSystem::Official, code);
    }

    /// The region that has this code in another system, if there is one.
    [[nodiscard]] std::optional<Region> region_by_code(CodeSystem system, std::string_view code) const {
        std::vector<Region> found = regions(alamat_regions_by_system_code, static_cast<std::uint32_t>(system),
                                            detail::terminated(std::string(code), "code"));
        if (found.empty()) return std::nullopt;
        return std::move(found.front());
    }

    /// The C ABI's parser, which this object still owns.
    const alamat_parser_t* native_handle() const noexcept { return handle_.get(); }

private:
    template <class View>
    using Owned = std::unique_ptr<View, void (*)(View*)>;

    Parser() = default;

    template <class Function, class... Arguments>
    void open(const Options& options, Function function, Arguments... arguments) {
        if (alamat_abi_version() != ALAMAT_ABI_VERSION) {
            throw Error(ErrorKind::Unavailable, "the loaded libalamat has another ABI version than these headers");
        }
        const alamat_options_t view = detail::view_of(options);
        alamat_parser_t* parser = nullptr;
        detail::check(function(arguments..., &view, &parser));
        handle_.reset(parser);
    }

    template <class View, class Function, class... Arguments>
    Owned<View> call(void (*release)(View*), Function function, Arguments... arguments) const {
        View* view = nullptr;
        detail::check(function(handle_.get(), arguments..., &view));
        return {view, release};
    }

    template <class Function, class... Arguments>
    std::vector<Region> regions(Function function, Arguments... arguments) const {
        const auto found = call(alamat_regions_free, function, arguments...);
        return detail::read_all<Region>(found->regions, found->regions_count);
    }

    Owned<alamat_parser_t> handle_{nullptr, alamat_parser_free};
};

}  // namespace alamat
