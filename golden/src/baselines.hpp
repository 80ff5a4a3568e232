#pragma once
#include <rastile/golden/suite.hpp>

#include <array>
#include <variant>

#include "golden/commands.hpp"
#include "pictures/fingerprint.hpp"

namespace rastile::golden {

/// As a suite file spells each `Store`.
inline constexpr std::array<std::string_view, 2> store_names{"png", "hashes"};

[[nodiscard]] constexpr std::string_view baseline_extension(Store store) {
    return store == Store::png ? ".png" : ".hash";
}

[[nodiscard]] constexpr Store other_store(Store store) {
    return store == Store::png ? Store::hashes : Store::png;
}

/// What a case is expected to show.
using Baseline = std::variant<Picture, Fingerprint>;

[[nodiscard]] bool matches(const Baseline& baseline, const Picture& picture,
                           const Tolerance& tolerance);
[[nodiscard]] Fingerprint fingerprint_of(const Baseline& baseline);

/// The baselines in one suite's `expected/`.
struct Baselines {
    std::filesystem::path folder;  ///< The suite's.
    Store store = Store::png;
    Limits limits;
    PngOptions png;

    [[nodiscard]] Baselines in(Store other) const { return {folder, other, limits, png}; }
    /// Relative to `folder`.
    [[nodiscard]] std::string relative_file(std::string_view name) const {
        return baseline_path(name, store);
    }
    [[nodiscard]] std::filesystem::path file(std::string_view name) const {
        return folder / relative_file(name);
    }

    /// Throws `missing-file`, or whatever makes it unreadable.
    [[nodiscard]] Baseline open(std::string_view name) const;
    void write(std::string_view name, const Picture& picture) const;
    void remove(std::string_view name) const;
};

}  // namespace rastile::golden
