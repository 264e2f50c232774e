// The C ABI's conventions for strings, lists, absent values and failures.

#pragma once

#include <alamat.h>

#include <cstring>
#include <limits>
#include <memory>
#include <type_traits>
#include <utility>

#include "error.hpp"

namespace alamat::detail {

inline void check(alamat_status_t status) {
    if (status != ALAMAT_STATUS_OK) throw Error(static_cast<ErrorKind>(status), alamat_last_error());
}

/// An empty `string_view` may hold a null pointer, which the C ABI refuses.
inline alamat_str_t view_of(std::string_view text) noexcept { return {text.empty() ? "" : text.data(), text.size()}; }

/// A zero inside the text would silently cut it short.
inline const char* terminated(const std::string& text, const char* name) {
    if (text.find('\0') != std::string::npos) {
        throw Error(ErrorKind::InvalidArgument, std::string("`") + name + "` holds a zero byte");
    }
    return text.c_str();
}

inline const char* terminated(const std::optional<std::string>& text, const char* name) {
    return text ? terminated(*text, name) : nullptr;
}

/// Copies a value out of its view. `views.hpp` has one for each struct.
template <class Value, class View>
Value read(const View& view);

template <>
inline std::string read<std::string>(const alamat_str_t& view) {
    return {view.data, view.length};
}

template <class Value>
std::optional<Value> read_optional(const alamat_str_t& view) {
    if (!view.data) return std::nullopt;
    return read<Value>(view);
}

/// Tests the bits, because `-ffast-math` removes `std::isnan`.
template <class Value>
std::optional<Value> read_optional(double number) {
    constexpr std::uint64_t exponent = 0x7ffULL << 52;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    if ((bits & exponent) == exponent) return std::nullopt;
    return number;
}

template <class Value, class View>
std::optional<Value> read_optional(const View* view) {
    if (!view) return std::nullopt;
    return read<Value>(*view);
}

template <class Value, class View>
std::vector<Value> read_all(const View* views, std::size_t count) {
    std::vector<Value> values;
    values.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        if constexpr (std::is_pointer_v<View>) {
            values.push_back(read<Value>(*views[index]));
        } else {
            values.push_back(read<Value>(views[index]));
        }
    }
    return values;
}

/// Owns the views of a value that is passed back to the library.
class Arena {
public:
    template <class View>
    View& make() {
        const auto view = std::make_shared<View>();
        views_.push_back(view);
        return *view;
    }

private:
    std::vector<std::shared_ptr<void>> views_;
};

/// A view that borrows from the value and from the arena. `views.hpp` has one for each struct.
inline alamat_str_t lend(const std::string& text, Arena&) noexcept { return view_of(text); }

inline double lend(const std::optional<double>& number, Arena&) noexcept {
    return number.value_or(std::numeric_limits<double>::quiet_NaN());
}

template <class Value>
using Lent = decltype(lend(std::declval<const Value&>(), std::declval<Arena&>()));

template <class Value>
auto lend(const std::optional<Value>& value, Arena& arena) {
    return value ? lend(*value, arena) : Lent<Value>{};
}

template <class Value>
auto lend(const std::vector<Value>& values, Arena& arena) {
    auto& views = arena.make<std::vector<Lent<Value>>>();
    for (const Value& value : values) views.push_back(lend(value, arena));
    return views.data();
}

}  // namespace alamat::detail
