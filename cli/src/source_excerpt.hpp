#pragma once
#include <rastile/core/diagnostic.hpp>

#include <optional>
#include <string>

#include "core/text_decoding.hpp"

namespace rastile::cli {

/// Quotes lines of files. It holds one file at a time, so ask in the order of files.
class SourceExcerpts {
public:
    /// The line, cut down to the part around the column, and a caret under it. Empty if the file
    /// cannot be read again or is not text.
    [[nodiscard]] std::string at(const Location& where);

private:
    std::string file_;
    std::optional<SourceText> source_;
};

}  // namespace rastile::cli
