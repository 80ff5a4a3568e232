#pragma once
#include <rastile/core/limits.hpp>
#include <rastile/golden/report.hpp>

#include <filesystem>
#include <string>
#include <utility>

namespace rastile {
class Scene;
}

namespace rastile::golden {

struct BaselineOptions {
    std::filesystem::path folder = ".";  ///< The folder that holds `expected/NAME.png`.
    /// A failure writes its report to `out/NAME`. The default is `golden-report` in `folder`.
    std::filesystem::path out;
    Tolerance tolerance;
    /// The scene that was drawn, unmodified since. If set, a failure names the tiles and actors at
    /// the differing pixels.
    Scene* scene = nullptr;
    Limits limits;  ///< For reading the baseline.
};

/// Compares a framebuffer with its baseline (the expected image). A failure writes the same report
/// as `rastile golden check`, ready for `rastile golden accept`; a pass removes any earlier report.
/// It never writes a baseline. Throws `bad-case-name` or `unwritable-file`.
[[nodiscard]] Result check_baseline(ConstImageView actual, const std::string& name,
                                    const BaselineOptions& options = {});

/// `check_baseline` as a Catch2 matcher: `CHECK_THAT(frame, MatchesBaseline("title"))`. It only has
/// the two members that `CHECK_THAT` calls, so rastile does not depend on any version of Catch2.
class MatchesBaseline {
public:
    explicit MatchesBaseline(std::string name, BaselineOptions options = {})
        : name_(std::move(name)), options_(std::move(options)) {}

    [[nodiscard]] bool match(ConstImageView actual) const;
    /// Explains why `match` failed.
    [[nodiscard]] std::string toString() const;

private:
    std::string name_;
    BaselineOptions options_;
    mutable std::string failure_;
};

}  // namespace rastile::golden
