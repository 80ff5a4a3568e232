#pragma once
#include <rastile/golden/report.hpp>

#include <filesystem>
#include <string>

namespace rastile::golden {

enum class AnnotationPart : std::uint8_t { message, property };

/// So that no name in a map can end an annotation, or start another command.
[[nodiscard]] std::string annotation_escaped(std::string_view text, AnnotationPart part);

/// A line for each of the first ten findings, in the form that GitHub Actions shows beside the
/// file. Files are named from `checkout`, unless that is empty.
[[nodiscard]] std::string github_annotations(const Report& report,
                                             const std::filesystem::path& checkout = {});
/// Markdown for GitHub Actions' step summary.
[[nodiscard]] std::string github_summary(const Report& report, bool lists_all = false);

}  // namespace rastile::golden
