#pragma once

#include <stdexcept>

#include "types.hpp"

namespace alamat {

/// A failed call. `what()` names the cause.
class Error : public std::runtime_error {
public:
    Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

    /// Why the call failed.
    ErrorKind kind() const noexcept { return kind_; }

private:
    ErrorKind kind_;
};

}  // namespace alamat
