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
    std::filesystem::path folder = ".";  ///< The baseline is `expected/NAME.png` in it.
    /// A failure's report goes to the folder NAME in it. By default, `golden-report` in `folder`.
    std::filesystem::path out;
    Tolerance tolerance;
    /// What was drawn, unchanged since. If it is set, a failure says what draws where.
    Scene* scene = nullptr;
    Limits limits;  ///< On reading the baseline.
};

/// Compares any framebuffer with a baseline. A failure leaves the report that `rastile golden
/// check` would, for `rastile golden accept`; a pass removes an earlier one. It never writes a
/// baseline. Throws `bad-case-name` or `unwritable-file`.
[[nodiscard]] Result check_baseline(ConstImageView actual, const std::string& name,
                                    const BaselineOptions& options = {});

/// `check_baseline` as a Catch2 matcher: `CHECK_THAT(frame, MatchesBaseline("title"))`. It has the
/// two members that `CHECK_THAT` calls, so rastile does not depend on Catch2 or on its version.
class MatchesBaseline {
public:
    explicit MatchesBaseline(std::string name, BaselineOptions options = {})
        : name_(std::move(name)), options_(std::move(options)) {}

    [[nodiscard]] bool match(ConstImageView actual) const;
    /// After a failed `match`, it says why.
    [[nodiscard]] std::string toString() const;

private:
    std::string name_;
    BaselineOptions options_;
    mutable std::string failure_;
};

}  // namespace rastile::golden
