#pragma once
#include <rastile/core/geometry.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "tiled/node.hpp"

namespace rastile::tiled {

/// The `regexp` of a world's pattern, in PCRE's dialect, as Tiled has it.
class FilePattern {
public:
    /// Matching takes from `steps`, which patterns can share. Throws `bad-pattern`.
    FilePattern(const Node& pattern, std::int64_t& steps);
    ~FilePattern();

    /// The two captured numbers, if `name` matches. Throws `limit-exceeded` once the steps run out.
    [[nodiscard]] std::optional<Point> match(const std::string& name) const;

private:
    struct State;
    Node node_;
    std::unique_ptr<State> state_;
};

}  // namespace rastile::tiled
