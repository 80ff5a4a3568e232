#pragma once
#include <rastile/golden/report.hpp>

namespace rastile::golden {

/// What a command prints in all, unless it is asked for everything.
inline constexpr std::size_t most_lines_by_default = 60;

/// One cause or one failure, in a few lines for people. All of its text is printable.
struct Finding {
    std::string file;   ///< What an annotation is attached to. May be empty.
    std::string title;  ///< The case's name, or the cause's file.
    std::string headline;
    std::vector<std::string> details;  ///< These go first when space is short.
    std::vector<std::string> closing;  ///< Such as the command that accepts it.
    bool is_failure = true;
};

/// The causes, then what no cause explains, then each other result that needs a word.
/// With `every_case`, the failures that a cause explains are listed by themselves too.
[[nodiscard]] std::vector<Finding> findings_of(const Report& report, bool every_case = false);

/// Shortens the findings evenly, and then drops the last ones, until they fit in `most_lines`. What
/// is dropped is counted in a last finding.
[[nodiscard]] std::vector<Finding> fitted_to(std::vector<Finding> findings, std::size_t most_lines);

/// Keeps `most` lines, the last of which then counts the rest.
void cut_lines(std::vector<std::string>& lines, std::size_t most);

/// Its lines, each ended.
[[nodiscard]] std::string to_text(const Finding& finding);

}  // namespace rastile::golden
